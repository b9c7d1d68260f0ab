package voice_test

import (
	"bytes"
	"io"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
	"wireface/voice/voicetest"
)

var team = []msg.Speaker{
	{Face: "claude", Names: []string{"Claude"}},
	{Face: "codex", Names: []string{"Codex"}, Mute: true},
	{Face: "opencode", Names: []string{"OpenCode"}, Mute: true},
}

// room plays the room to a real voice service.
type room struct {
	*bustest.Room
	t       testing.TB
	process *exec.Cmd
	stdin   io.Closer
	wait    func() error
	// stdout and stderr may be read once the process has ended.
	stdout, stderr bytes.Buffer
	// seen is all that the service has sent, and read how much of it next has passed over.
	seen   []any
	read   int
	status msg.VoiceStatus
	lines  uint64
}

func serve(t testing.TB, rig *voicetest.Rig, name string, env ...string) *room {
	r := &room{Room: bustest.Start(t), t: t}
	r.process = rig.Command("serve", "--dir", r.Dir, "--room", name)
	r.process.Env = slices.Concat(r.process.Env, rig.Env, env)
	r.process.Stdout, r.process.Stderr = &r.stdout, &r.stderr
	var err error
	r.stdin, err = r.process.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, r.process.Start())
	r.wait = sync.OnceValue(r.process.Wait)
	t.Cleanup(func() {
		_ = r.process.Process.Kill() // it may have ended
		_ = r.wait()
		if t.Failed() {
			t.Logf("%s sent %+v\nand logged %s", name, r.seen, &r.stderr)
		}
	})
	next[msg.VoiceStatus](r, nil)
	return r
}

// listeningRoom starts a room that listens, and in which Claude has a voice.
func listeningRoom(t testing.TB) (*voicetest.Rig, *room) {
	rig := voicetest.Start(t)
	r := serve(t, rig, "team")
	r.cast(true, team...)
	r.await(msg.Ready, msg.Ready)
	return rig, r
}

func (r *room) send(m any) { require.NoError(r.t, r.Send(bus.Voice, m)) }

func (r *room) cast(listen bool, faces ...msg.Speaker) {
	r.send(msg.Cast{Listen: listen, Claim: time.Now(), Faces: faces})
}

func (r *room) receive() {
	r.t.Helper()
	select {
	case d := <-r.Inbox():
		r.seen = append(r.seen, d.Msg)
		if status, ok := d.Msg.(msg.VoiceStatus); ok {
			r.status = status
		}
	case <-time.After(voicetest.Patience):
		r.t.Fatal("the service has fallen silent")
	}
}

// next returns the next message of type M that passes a test, which may be nil.
func next[M any](r *room, ok func(M) bool) M {
	r.t.Helper()
	for {
		if r.read == len(r.seen) {
			r.receive()
		}
		r.read++
		if m, is := r.seen[r.read-1].(M); is && (ok == nil || ok(m)) {
			return m
		}
	}
}

// all returns every message of type M so far.
func all[M any](r *room) (found []M) {
	for _, m := range r.seen {
		if m, is := m.(M); is {
			found = append(found, m)
		}
	}
	return found
}

func (r *room) await(microphone, speaker msg.Part) msg.VoiceStatus {
	r.t.Helper()
	for r.status.Microphone != microphone || r.status.Speaker != speaker {
		r.receive()
	}
	return r.status
}

// start asks for a line, and say also waits until it has been spoken.
func (r *room) start(face, text string) {
	r.lines++
	r.send(msg.Speak{Line: msg.Line{ID: r.lines, Face: face, Text: text}})
}

func (r *room) say(face, text string) (failed bool) {
	r.t.Helper()
	r.start(face, text)
	spoken := next[msg.Spoken](r, nil)
	require.Equal(r.t, r.lines, spoken.ID)
	return spoken.Failed
}

// heard returns the next finished utterance that has words, and is not marked as echo.
func (r *room) heard() msg.Heard {
	r.t.Helper()
	return next(r, func(h msg.Heard) bool { return !h.Partial && h.Text != "" && h.Echo == "" })
}
