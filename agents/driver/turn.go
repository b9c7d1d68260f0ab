package driver

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"wireface/agents"
)

// interruptLimit is how long an interrupted agent has to end its turn before it is stopped.
const interruptLimit = 5 * time.Second

type turn struct {
	ctx   context.Context
	abort context.CancelCauseFunc

	mu      sync.Mutex // guards the rest, and is held while emit runs
	emit    func(agents.Event)
	over    bool
	spoke   bool
	worked  bool   // there has been text or a tool
	message string // the id of the message that the last text belonged to
	broken  bool   // a tool has come since the last text
	warned  bool   // the user knows that the agent is retrying
}

// Turn does the work of agents.Agent's Prompt. play sends the text and returns when the agent has
// ended its turn or exited. When its ctx ends first, it interrupts the agent and goes on waiting.
func (d *Driver) Turn(ctx context.Context, p agents.Prompt, emit func(agents.Event), play func(ctx context.Context, text string) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := d.Err(); err != nil {
		return err
	}
	t := &turn{emit: emit}
	t.ctx, t.abort = context.WithCancelCause(ctx)
	defer t.abort(nil)
	d.mu.Lock()
	d.turn, d.policy.readOnly = t, p.ReadOnly
	notes := d.notes
	d.notes = nil
	d.mu.Unlock()

	err := d.run(t, func() error { return play(t.ctx, strings.Join(append(notes, p.Text), "\n\n")) })

	t.mu.Lock()
	t.over = true
	t.mu.Unlock()
	d.mu.Lock()
	d.turn = nil
	if err != nil && !t.worked {
		d.notes = append(notes, d.notes...) // the model may never have seen them
	}
	d.mu.Unlock()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// run runs play, and stops an agent that keeps it from returning after an interruption.
func (d *Driver) run(t *turn, play func() error) error {
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = play()
	}()
	select {
	case <-done:
	case <-t.ctx.Done():
	}
	if t.ctx.Err() == nil {
		return err
	}
	d.WithdrawAll()
	select {
	case <-done:
	case <-time.After(interruptLimit):
		d.stop(Failf(agents.Crashed, "%s did not answer an interruption and was stopped.", d.Title))
	}
	return context.Cause(t.ctx)
}

// Tell puts a note in front of the next prompt.
func (d *Driver) Tell(note string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

// during calls f if a turn is running and has not been interrupted.
func (d *Driver) during(f func(t *turn)) {
	d.mu.Lock()
	t := d.turn
	d.mu.Unlock()
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.over && t.ctx.Err() == nil {
		f(t)
	}
}

// Working reports whether a turn is running and has not been interrupted.
func (d *Driver) Working() (working bool) {
	d.during(func(*turn) { working = true })
	return working
}

// Text emits reply text. message is the id of the message it belongs to, if the protocol has one.
func (d *Driver) Text(message, text string) {
	d.during(func(t *turn) {
		if text == "" {
			return
		}
		if t.spoke && (t.broken || message != t.message) {
			text = "\n\n" + text
		}
		t.spoke, t.worked, t.broken, t.message = true, true, false, message
		t.emit(agents.Event{Text: strings.ToValidUTF8(text, "\uFFFD")})
	})
}

// Tool emits the start of a tool.
func (d *Driver) Tool(name, detail string) {
	d.during(func(t *turn) {
		t.worked, t.broken = true, t.message == ""
		t.emit(agents.Event{Tool: Brief(name), Detail: Brief(detail)})
	})
}

// Alive emits a sign of life.
func (d *Driver) Alive() { d.during(func(t *turn) { t.emit(agents.Event{}) }) }

// Retrying reports that the agent's model server failed and that the agent will try again, which can
// take minutes. Being signed out ends the turn at once, and so does a usage limit unless that would
// throw work away. Otherwise the user is told, once.
func (d *Driver) Retrying(cause agents.Cause, detail string) {
	d.during(func(t *turn) {
		switch {
		case cause == agents.SignedOut, cause == agents.RateLimited && !t.worked:
			t.abort(d.Failure(cause, detail))
		case !t.warned:
			t.warned = true
			d.Noticef("is retrying after an error from its model: %s", Brief(detail))
		}
	})
}

// Interruptible runs wait, and interrupt beside it if ctx ends first. It returns when both have
// returned, so that an interruption never hits the next turn.
func Interruptible(ctx context.Context, wait func() error, interrupt func()) error {
	sent := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(sent)
		interrupt()
	})
	err := wait()
	if !stop() {
		<-sent
	}
	return err
}
