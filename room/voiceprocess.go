package room

import (
	"context"
	"fmt"
	"log/slog"
	"os/exec"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
)

const (
	// A service that dies sooner than steadyAfter is restarted after a wait, which doubles each time.
	steadyAfter  = 30 * time.Second
	firstBackoff = 100 * time.Millisecond
	maxBackoff   = time.Minute
	// From this wait on, the room goes on with captions instead of holding speech back.
	giveUpBackoff = 4 * firstBackoff
	// A service that does not connect, or does not finish a line, in these times is taken for hung.
	connectLimit = 20 * time.Second
	lineLimit    = 3 * time.Minute
	// exitGrace is short because the next host waits for it.
	exitGrace = 200 * time.Millisecond
)

// voiceProcess is the voice service's process. It also ends by itself when the host dies, since that
// closes its standard input.
type voiceProcess struct {
	wanted  bool
	exited  chan error // nil while no process runs
	stop    context.CancelFunc
	started time.Time
	backoff time.Duration
	retry   time.Time
}

func (r *room) startVoice() {
	v := &r.voice
	v.wanted, v.started, v.retry = true, time.Now(), time.Time{}
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, r.cfg.Voice, "serve", "--dir", r.cfg.Dir, "--room="+r.cfg.Name)
	cmd.Stdout = r.cfg.Progress
	cmd.Stderr = slog.NewLogLogger(r.cfg.Log.With("from", "voice").Handler(), slog.LevelInfo).Writer()
	stdin, err := cmd.StdinPipe()
	if err == nil {
		cmd.Cancel, cmd.WaitDelay = stdin.Close, exitGrace
		err = cmd.Start()
	}
	if err != nil {
		stop()
		v.retry = time.Now().Add(maxBackoff)
		r.voiceIs(msg.Unavailable, fmt.Sprintf("The voice program cannot be started (%v). Build it with \"make build\", which needs a C compiler. Typing and captions still work.", err))
		return
	}
	exited := make(chan error, 1)
	v.exited, v.stop = exited, stop
	go func() { exited <- cmd.Wait() }()
	if v.backoff < giveUpBackoff {
		r.voiceIs(msg.Starting, "")
	}
}

// voiceIs sets the state of both parts, while the service cannot speak for itself.
func (r *room) voiceIs(state msg.Part, note string) {
	r.setVoiceStatus(msg.VoiceStatus{Microphone: state, Speaker: state, MicrophoneNote: note, SpeakerNote: note})
}

func (r *room) voiceExited(err error) {
	r.cfg.Log.Warn("the voice service ended", "error", err)
	v := &r.voice
	v.stop()
	v.exited, v.connected = nil, false
	if v.backoff = min(max(2*v.backoff, firstBackoff), maxBackoff); time.Since(v.started) > steadyAfter {
		v.backoff = 0
	}
	v.retry = time.Now().Add(v.backoff)
	r.giveUpLine()
	if v.backoff < giveUpBackoff {
		r.voiceIs(msg.Starting, "")
		return
	}
	r.voiceIs(msg.Unavailable, "The voice program keeps stopping; the host's log says why. Typing and captions still work.")
}

// checkVoice restarts a service that has died, and ends one that hangs.
func (r *room) checkVoice() {
	switch v := &r.voice; {
	case v.exited == nil:
		if v.wanted && time.Now().After(v.retry) {
			r.startVoice()
		}
	case v.connected && !r.server.Present(bus.Voice),
		!v.connected && time.Since(v.started) > connectLimit,
		v.line != nil && time.Since(v.lineSince) > lineLimit:
		v.stop()
	}
}

func (r *room) stopVoice() {
	if r.voice.exited != nil {
		r.voice.stop()
		r.cfg.Log.Info("stopped the voice service", "status", <-r.voice.exited)
	}
}
