package room

import (
	"context"
	"errors"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/room/consent"
	"wireface/room/panel"
	"wireface/room/round"
)

// rollCall is how often the room checks that its faces are still connected.
const rollCall = 200 * time.Millisecond

// room is a hosted room. One goroutine owns it.
type room struct {
	cfg        Config
	server     *bus.Server
	client     *bus.Client
	transcript *bus.Transcript
	panel      *panel.Panel

	rules    *round.Machine
	desk     consent.Desk
	run      run
	requests []msg.Request
	// answered holds, for each open request whose answer is on its way to its face, when that expires.
	answered map[string]time.Time
	voice    voice

	// pending are events for the rules that arose while effects were being carried out.
	pending []any
	// roster and floor are as last published.
	roster msg.Roster
	floor  msg.Floor
	// caption is the last line that was shown instead of played.
	caption msg.Floor
	disk
}

// serve handles one thing at a time, until ctx ends or the room must be opened afresh.
func (r *room) serve(ctx context.Context) {
	roll := time.NewTicker(rollCall)
	defer roll.Stop()
	for {
		r.settle()
		select {
		case <-ctx.Done():
			return
		case d, open := <-r.client.Inbox():
			if !open {
				return
			}
			r.receive(d)
		case <-roll.C:
			r.callRoll()
			r.checkVoice()
			if r.diskIsBack() {
				return
			}
		case <-at(r.rules.Deadline()):
			r.step(round.Tick{})
		case <-at(r.desk.Deadline()):
			r.consent(consent.Tick{})
		case err := <-r.voice.exited:
			r.voiceExited(err)
		}
	}
}

// at fires at a deadline, or never for the zero time.
func at(deadline time.Time) <-chan time.Time {
	if deadline.IsZero() {
		return nil
	}
	return time.After(time.Until(deadline))
}

// receive trusts a message only as far as its sender: the bus has checked who that is.
func (r *room) receive(d bus.Delivery) {
	switch face, isFace := d.From.Face(); {
	case isFace:
		r.fromFace(face, d.Msg)
	case d.From == bus.Voice:
		r.fromVoice(d.Msg)
	case d.From.IsUser():
		r.fromUser(d)
		return
	}
	d.Reply(nil, errors.New("only the user can ask that of the room"))
}

// step gives an event to the rules of the round, and carries out their effects.
func (r *room) step(event any) {
	for _, effect := range r.rules.Step(time.Now(), event) {
		switch e := effect.(type) {
		case round.To:
			r.send(bus.Face(e.Face), e.Msg)
		case msg.Event:
			r.record(e)
		case round.Announced:
			r.pending = append(r.pending, e)
		default:
			r.toVoice(e)
		}
	}
}

// settle works off the pending events, and then tells everyone what has changed.
func (r *room) settle() {
	for len(r.pending) > 0 {
		event := r.pending[0]
		r.pending = r.pending[1:]
		if announced, ok := event.(round.Announced); ok {
			r.announced(announced)
		} else {
			r.step(event)
		}
	}
	r.publish()
}

// send loses a message only to a client that is out of touch, which catches up when it says hello.
func (r *room) send(to bus.ID, m any) {
	if err := r.client.Send(to, m); err != nil {
		r.cfg.Log.Warn("cannot send", "to", to, "error", err)
	}
}

// forward calls a face off the room's goroutine, and gives done the outcome.
func (r *room) forward(face string, m any, limit time.Duration, result any, done func(error)) {
	go func() {
		ctx, cancel := context.WithTimeoutCause(context.Background(), limit, errors.New("the face "+face+" is not answering"))
		defer cancel()
		done(r.client.Call(ctx, bus.Face(face), m, result))
	}()
}
