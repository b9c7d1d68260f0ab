package voice

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"wireface/bus/msg"
	"wireface/voice/devices"
	"wireface/voice/listening"
)

const (
	// leasePoll is how often the other rooms' leases are looked at.
	leasePoll = 100 * time.Millisecond
	// foreignTail is how long after another room has spoken its voice may still be heard.
	foreignTail = time.Second
)

// ears keeps the microphone open while the room asks for it and no other room has it.
type ears struct {
	*service
	names atomic.Pointer[[]string]
	// These belong to the service's loop.
	listen bool
	claim  time.Time
	worker worker
	// engine belongs to the worker.
	engine *Engine
}

func (e *ears) cast(ctx context.Context, c msg.Cast) {
	var names []string
	for _, face := range c.Faces {
		names = append(names, face.Names...)
	}
	e.names.Store(&names)
	if c.Listen == e.listen && (!c.Listen || c.Claim.Equal(e.claim)) {
		return
	}
	if e.listen, e.claim = c.Listen, c.Claim; !c.Listen {
		e.worker.replace(ctx, func(ctx context.Context) { e.microphone(ctx, msg.Off, "") })
		return
	}
	e.change(ctx, func(v *msg.VoiceStatus) {
		if v.Microphone == msg.Off {
			v.Microphone = msg.Starting
		}
	})
	e.worker.replace(ctx, func(ctx context.Context) { e.share(ctx, c.Claim) })
}

// share claims the microphone, and listens whenever the claim is the latest.
func (e *ears) share(ctx context.Context, at time.Time) {
	claim, err := e.leases.ClaimMicrophone(e.room, at)
	if err != nil {
		e.microphone(ctx, msg.Unavailable, fmt.Sprintf("The microphone cannot be shared with other rooms (%v): make that folder writable.", err))
		return
	}
	defer claim.Release() //nolint:errcheck // other rooms ignore a claim that is left behind
	var listener worker
	for holder := "?"; ctx.Err() == nil; sleep(ctx, leasePoll) {
		if e.floor.Foreign() {
			e.playback.Foreign(time.Now().Add(leasePoll + foreignTail - linger))
		}
		if rival, found := claim.Rival(); found && rival != holder {
			holder = rival
			listener.replace(ctx, func(ctx context.Context) { e.microphone(ctx, msg.Elsewhere, elsewhere(rival)) })
		} else if !found && holder != "" {
			holder = ""
			listener.replace(ctx, e.keepListening)
		}
	}
	if listener.done != nil {
		<-listener.done
	}
}

func elsewhere(room string) string {
	if face, private := strings.CutPrefix(room, "@"); private {
		return fmt.Sprintf("The face %s has the microphone.", face)
	}
	return fmt.Sprintf("The room %s has the microphone.", room)
}

func (e *ears) keepListening(ctx context.Context) {
	const note = "The microphone cannot be used (%v): connect one and let programs use it, or type instead."
	e.microphone(ctx, msg.Starting, "")
	e.keep(ctx, e.microphone, note, func(set part) error {
		mic, err := devices.OpenMicrophone()
		if err != nil {
			return err
		}
		defer mic.Close()
		if e.engine == nil {
			if err := e.fetch(ctx, func() { set(ctx, msg.Downloading, "") }, listeningModels...); err != nil {
				return err
			}
		}
		return e.hear(ctx, mic, set)
	})
}

// hear starts to record before it loads the models, so that what is said meanwhile is not lost.
func (e *ears) hear(ctx context.Context, mic *devices.Microphone, set part) (err error) {
	if err := mic.Start(); err != nil {
		return err
	}
	if e.engine == nil {
		if e.engine, err = loadEngine(e.store); err != nil {
			return modelError{err}
		}
	}
	set(ctx, msg.Ready, "")
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return mic.Watch(ctx) })
	group.Go(func() error {
		names := func() []string { return *e.names.Load() }
		return listening.NewListener(e.engine.detector, e.engine.model, e.playback, names, e.send).Listen(ctx, mic.Frames)
	})
	return group.Wait()
}
