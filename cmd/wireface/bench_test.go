//go:build linux

package main_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
)

// measure runs a step a number of times, and reports the median and the worst of the times it returns.
func measure(b *testing.B, times int, step func() time.Duration) {
	var took []time.Duration
	for range times * b.N {
		took = append(took, step())
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
}

func timed(step func()) time.Duration {
	start := time.Now()
	step()
	return time.Since(start)
}

// user connects to the room as the panel does.
func (d *desk) user() *bus.Client {
	c := bustest.Connect(d.t, d.data.Room("team"), bus.NewUser())
	bustest.Next[bus.Connected](d.t, c)
	return c
}

func (d *desk) untilRoster(c *bus.Client, holds func(msg.Roster) bool) {
	for {
		if roster, _ := bustest.Next[msg.Roster](d.t, c); holds(roster) {
			return
		}
	}
}

// round asks every agent, and returns when the conclusion is in the transcript.
func (d *desk) round(c *bus.Client, question string) {
	var said msg.Said
	require.NoError(d.t, c.Call(d.t.Context(), bus.Room, msg.Say{Text: question}, &said))
	d.untilRoster(c, func(r msg.Roster) bool { return r.Seq >= said.Seq && len(r.Open) == 0 })
}

func crowd(size int) (names []string) {
	for i := range size {
		names = append(names, fmt.Sprint("face-", i))
	}
	return names
}

// BenchmarkRound times a whole round among face processes with instant agents and no voice.
func BenchmarkRound(b *testing.B) {
	for _, c := range []struct{ faces, words int }{{3, 4}, {3, 50_000}, {10, 4}, {32, 4}} {
		b.Run(fmt.Sprintf("faces=%d/words=%d", c.faces, c.words), func(b *testing.B) {
			d := newDesk(b)
			d.demoRoom(crowd(c.faces)...)
			user, question := d.user(), strings.Repeat("what ", c.words)
			measure(b, 100, func() time.Duration { return timed(func() { d.round(user, question) }) })
		})
	}
}

// BenchmarkCommand times each command from launch to exit, in a room of three.
func BenchmarkCommand(b *testing.B) {
	for _, command := range []string{"say hello", "roster", "permissions ls", "stop", "listen off", "panel --url"} {
		b.Run(command, func(b *testing.B) {
			d := newDesk(b)
			d.demoRoom(crowd(3)...)
			measure(b, 50, func() time.Duration { return timed(func() { d.run(strings.Fields(command)...) }) })
		})
	}
}

// BenchmarkRoster times how soon the roster shows that a face has come or gone.
func BenchmarkRoster(b *testing.B) {
	kill, quit := func(p *process) { _ = p.Process.Kill() }, func(p *process) { go p.quit() }
	for _, c := range []struct {
		name   string
		host   bool
		end    func(*process)
		rounds int // of history
	}{
		{"face killed", false, kill, 0}, {"host killed", true, kill, 0}, {"host quits", true, quit, 0},
		{"host killed, full transcript", true, kill, 13_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := newDesk(b)
			faces := map[int]*process{}
			for _, p := range d.demoRoom(crowd(3)...) {
				faces[p.Process.Pid] = p
			}
			user := d.user()
			for range c.rounds {
				d.round(user, strings.Repeat("what ", 600))
			}
			measure(b, 20, func() time.Duration {
				roster := d.awaitRoster(3)
				victim := hostOf(b, roster)
				if !c.host {
					victim = roster[slices.IndexFunc(roster, func(m msg.Member) bool { return !m.Host })]
				}
				d.round(user, "hello") // reads the rosters up to now
				took := timed(func() {
					c.end(faces[victim.PID])
					d.untilSize(user, 2)
				})
				faces[victim.PID].wait()
				p := d.face(victim.Face, nil)
				faces[p.Process.Pid] = p
				return took
			})
		})
	}
	b.Run("face joins", func(b *testing.B) {
		d := newDesk(b)
		d.demoRoom(crowd(2)...)[1].quit()
		user := d.user()
		measure(b, 20, func() time.Duration {
			d.awaitRoster(1)
			var p *process
			took := timed(func() {
				p = d.start(nil, "--face", "face-1", "--room", "team", "--headless")
				d.untilRoster(user, func(r msg.Roster) bool { return r.Members[len(r.Members)-1].PID == p.Process.Pid })
			})
			p.quit()
			return took
		})
	})
}

// untilSize waits for a roster of this size. As the panel does, it looks again after a change of host.
func (d *desk) untilSize(c *bus.Client, size int) {
	for {
		m, _ := bustest.Next[any](d.t, c)
		roster, _ := m.(msg.Roster)
		if m == (bus.Connected{}) {
			require.NoError(d.t, c.Call(d.t.Context(), bus.Room, msg.Look{}, &roster))
		}
		if len(roster.Members) == size {
			return
		}
	}
}

// BenchmarkReply times "wireface say" for a reply of each size from an ACP agent, streamed in pieces
// of 100 bytes, and reports the most memory that the hosting face has held.
func BenchmarkReply(b *testing.B) {
	for _, size := range []int{1 << 10, 100 << 10, 1 << 20, 30 << 20} {
		b.Run(fmt.Sprint("bytes=", size), func(b *testing.B) {
			piece := strings.Repeat("This is **one** of many. ", 4)
			path, args := agenttest.FakeACP(b, func(t *agenttest.Turn) {
				for range size / len(piece) {
					t.Say(piece)
				}
				t.Say("The end.")
			})
			profile, err := json.Marshal(object{"voice": object{"on": false},
				"backend": object{"type": "acp", "options": object{"cli_path": path, "cli_args": args}}})
			require.NoError(b, err)
			d := newDesk(b)
			d.profile("talker", string(profile))
			face := d.face("talker", nil)
			measure(b, 5, func() time.Duration {
				return timed(func() { require.True(b, strings.HasSuffix(d.run("say", "Talk."), "The end.\n")) })
			})
			status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", face.Process.Pid))
			require.NoError(b, err)
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			kilobytes, err := strconv.ParseFloat(strings.Fields(peak)[0], 64)
			require.NoError(b, err)
			b.ReportMetric(kilobytes/1024, "peak-MB")
		})
	}
}

// BenchmarkHistory times "wireface watch --history" up to the last of about 10,000 stored events.
func BenchmarkHistory(b *testing.B) {
	d := newDesk(b)
	d.demoRoom(crowd(3)...)
	user := d.user()
	for range 1250 {
		d.round(user, "What do you think?")
	}
	d.round(user, "The last question.")
	measure(b, 10, func() time.Duration {
		var w *process
		defer func() { w.quit() }()
		return timed(func() {
			w = d.start(nil, "watch", "--history")
			d.eventually("the history is printed", func() bool { return strings.Contains(w.stdout.String(), "The last question.") })
		})
	})
}
