package voice_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/voice/voicetest"
)

// usage returns a process's resident memory in MB, and the CPU time that it has used.
func usage(b *testing.B, pid int) (megabytes float64, cpu time.Duration) {
	numbers := func(file, pattern string) (values []float64) {
		content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		require.NoError(b, err)
		for _, field := range regexp.MustCompile(pattern).FindStringSubmatch(string(content))[1:] {
			value, err := strconv.ParseFloat(field, 64)
			require.NoError(b, err)
			values = append(values, value)
		}
		return values
	}
	ticks := numbers("stat", `\)(?: \S+){11} (\d+) (\d+)`)
	return numbers("status", `VmRSS:\s+(\d+)`)[0] / 1000, time.Duration(ticks[0]+ticks[1]) * 10 * time.Millisecond
}

// BenchmarkService runs a room of three voices through a few recorded requests.
func BenchmarkService(b *testing.B) {
	requests, rig := recordings(b, "requests")[:5], voicetest.Start(b)
	for b.Loop() {
		measure(b, rig, requests)
	}
}

func measure(b *testing.B, rig *voicetest.Rig, requests []string) {
	faces := slices.Clone(team)
	faces[1].Mute, faces[2].Mute = false, false
	launched, r := time.Now(), serve(b, rig, "team")
	for r.cast(true, faces...); r.status.Microphone != msg.Ready; {
		r.receive()
	}
	b.ReportMetric(time.Since(launched).Seconds()*1000, "ms-to-listening")
	r.await(msg.Ready, msg.Ready)

	var waits []time.Duration
	for i, path := range requests {
		played := make(chan struct{})
		go func() {
			defer close(played)
			rig.Play(b, readWAV(b, path))
		}()
		waits = append(waits, time.Since(r.heard().Ended))
		<-played
		r.say(faces[i%len(faces)].Face, "That is on its way.")
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "ms-to-text")

	const idle = 5 * time.Second
	_, before := usage(b, r.process.Process.Pid)
	time.Sleep(idle)
	memory, after := usage(b, r.process.Process.Pid)
	b.ReportMetric(memory, "MB")
	b.ReportMetric(100*float64(after-before)/float64(idle), "%idle-CPU")
}
