// Package voicetest gives tests a private PulseAudio with a virtual microphone and speaker, and a
// user who speaks into it. It needs no cgo, and never downloads.
package voicetest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/voice/sound"
)

// Patience is how long a test waits for something that takes a moment on an idle machine.
const Patience = 2 * time.Minute

// Rig is a sound server. What is played to the sink "air" is heard by the microphone, and the
// default speaker is the sink "spk".
type Rig struct {
	// Env holds the variables that make a process use the rig, leases of its own and the installed
	// models, with voices that say the same text in the same way each time.
	Env []string
	// Helper is the wireface-voice program.
	Helper

	dir       string
	stop      func()
	echo, mic string // the loaded modules
}

// Start starts a rig for the length of the test, and builds wireface-voice if need be.
func Start(t testing.TB) *Rig {
	t.Helper()
	for _, tool := range []string{"pulseaudio", "pactl", "paplay", "parec"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	r := &Rig{Helper: Build(t)}
	var err error
	r.dir, err = os.MkdirTemp("", "rig") // a socket's path must be short
	require.NoError(t, err)
	r.Env = append(r.Helper.Env(), "XDG_RUNTIME_DIR="+r.dir, "PULSE_SERVER=unix:"+filepath.Join(r.dir, "socket"),
		"PULSE_STATE_PATH="+filepath.Join(r.dir, "state"), "PULSE_COOKIE="+filepath.Join(r.dir, "cookie"))
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(r.dir)) })
	r.StartServer(t)
	return r
}

// StartServer starts the sound server again after StopServer.
func (r *Rig) StartServer(t testing.TB) {
	t.Helper()
	const sink = "module-null-sink rate=48000 channels=1 norewinds=1 sink_name="
	server := r.command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes",
		"-L", sink+"spk", "-L", sink+"air", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+filepath.Join(r.dir, "socket"))
	server.Env = append(server.Env, "HOME="+r.dir)
	r.stop = background(t, server)
	require.Eventually(t, func() bool { return r.command("pactl", "set-default-sink", "spk").Run() == nil },
		Patience, 20*time.Millisecond, "PulseAudio did not start")
	r.PlugMicrophone(t, "mic")
	// A sink that nobody uses works two seconds ahead, and would make its first user wait for that.
	for _, monitor := range []string{"spk.monitor", "air.monitor"} {
		background(t, r.command("parec", "--latency-msec=20", "--channels=1", "--device="+monitor))
	}
}

// StopServer takes all devices away.
func (r *Rig) StopServer() {
	r.stop()
	r.echo = ""
}

// PlugMicrophone makes a new microphone the default, after UnplugMicrophone.
func (r *Rig) PlugMicrophone(t testing.TB, id string) {
	t.Helper()
	r.mic = r.Pactl(t, "load-module", "module-remap-source", "master=air.monitor", "source_name="+id)
	r.Pactl(t, "set-default-source", id)
}

// UnplugMicrophone leaves the machine with no source but the speaker's own sound.
func (r *Rig) UnplugMicrophone(t testing.TB) {
	t.Helper()
	r.Pactl(t, "set-default-source", "spk.monitor")
	r.Pactl(t, "unload-module", r.mic)
}

// Echo lets the microphone hear the speaker, about this late and multiplied by gain. A gain of zero
// goes back to headphones.
func (r *Rig) Echo(t testing.TB, delay time.Duration, gain float64) {
	t.Helper()
	if r.echo != "" {
		r.Pactl(t, "unload-module", r.echo)
	}
	if r.echo = ""; gain == 0 {
		return
	}
	r.echo = r.Pactl(t, "load-module", "module-loopback", "source=spk.monitor", "sink=air", "adjust_time=0",
		fmt.Sprintf("latency_msec=%d", delay.Milliseconds()))
	for input := range strings.SplitSeq(r.Pactl(t, "list", "sink-inputs"), "Sink Input #") {
		if strings.Contains(input, "Owner Module: "+r.echo+"\n") {
			r.Pactl(t, "set-sink-input-volume", strings.Fields(input)[0], strconv.FormatFloat(gain, 'f', 4, 64))
			return
		}
	}
	t.Fatal("the echo's stream is missing")
}

// Say has the user say a text into the microphone, and returns when it has been said.
func (r *Rig) Say(t testing.TB, text string) {
	t.Helper()
	r.Play(t, r.Synthesise(t, text))
}

// Play plays samples at Rate into the microphone, and returns when they have been played.
func (r *Rig) Play(t testing.TB, samples []float32) {
	t.Helper()
	player := r.command("paplay", "--device=air", "--latency-msec=100", WriteWAV(t, samples))
	output(t, player)
}

// Record records the speaker until stop is called, which returns the path of a WAV file.
func (r *Rig) Record(t testing.TB) (stop func() string) {
	t.Helper()
	path := WriteWAV(t, nil) // a length of zero means that the sound lasts to the end of the file
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	defer file.Close()
	recorder := r.command("parec", "--device=spk.monitor", "--latency-msec=20", "--format=s16le", "--channels=1", "--rate="+strconv.Itoa(Rate))
	recorder.Stdout = file
	end := background(t, recorder)
	awaitMore := func() {
		size := func() int64 {
			info, err := os.Stat(path)
			require.NoError(t, err)
			return info.Size()
		}
		enough := size() + 2*int64(sound.Count(300*time.Millisecond, Rate))
		require.Eventually(t, func() bool { return size() >= enough }, Patience, 20*time.Millisecond, "nothing is being recorded")
	}
	awaitMore()
	return func() string {
		awaitMore()
		end()
		return path
	}
}

// Pactl runs pactl on the rig, and returns what it printed.
func (r *Rig) Pactl(t testing.TB, args ...string) string {
	t.Helper()
	return strings.TrimSpace(string(output(t, r.command("pactl", args...))))
}

func (r *Rig) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(append(os.Environ(), r.Env...), "LC_ALL=C")
	return cmd
}

// background runs a command until stop is called or the test ends.
func background(t testing.TB, cmd *exec.Cmd) (stop func()) {
	t.Helper()
	cmd.SysProcAttr = endWithTest()
	require.NoError(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = cmd.Wait()
	})
	t.Cleanup(stop)
	return stop
}

func output(t testing.TB, cmd *exec.Cmd) []byte {
	t.Helper()
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	require.NoError(t, err, "%v: %s", cmd.Args, &messages)
	return out
}
