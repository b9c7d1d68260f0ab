package pi

import (
	"context"
	"strings"
	"time"

	"wireface/agents"
)

// work is what Pi is busy with. No event ends a turn: a run of the model may be followed by a
// retry or by compaction and another run, and an extension may swallow a prompt or start runs itself.
type work struct {
	sent       bool      // Pi has not yet accepted or refused the prompt
	running    bool      // a run is under way
	compacting bool      // Pi is summarising the conversation, which cannot be interrupted
	due        time.Time // another run will have begun by then, if at all

	heard   bool  // output belongs to the present prompt
	halted  bool  // the prompt was interrupted, and whatever follows from it is to be aborted
	failure error // of the prompt, or of the latest call to the model
}

func (w work) busy() bool { return w.sent || w.running || w.compacting || time.Now().Before(w.due) }

func (a *agent) progress() work {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.work
}

func (a *agent) update(change func(w *work)) {
	a.mu.Lock()
	change(&a.work)
	a.mu.Unlock()
	select {
	case a.changed <- struct{}{}:
	default:
	}
}

// Prompt implements agents.Agent.
func (a *agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	return a.Turn(ctx, p, emit, func(ctx context.Context, text string) error {
		err := a.play(ctx, text)
		a.update(func(w *work) { w.heard = false })
		if ctx.Err() != nil {
			return a.halt(context.WithoutCancel(ctx))
		}
		return err
	})
}

func (a *agent) play(ctx context.Context, text string) error {
	if err := a.waitWhile(ctx, work.busy); err != nil {
		return err
	}
	if strings.HasPrefix(text, "/") {
		text = " " + text // or Pi would take it for a command, a skill or a template
	}
	a.update(func(w *work) { w.sent, w.heard, w.halted, w.failure = true, true, false, nil })
	a.Send(object{"type": "prompt", "message": text})
	if err := a.waitWhile(ctx, work.busy); err != nil {
		return err
	}
	return a.progress().failure
}

// halt stops Pi's work. It leaves a compaction to finish, and the next prompt waits for that.
func (a *agent) halt(ctx context.Context) error {
	a.update(func(w *work) { w.halted = true })
	a.abort()
	err := a.waitWhile(ctx, func(w work) bool { return w.busy() && !w.compacting })
	a.update(func(w *work) { w.halted = w.busy() })
	return err
}

func (a *agent) abort() { a.Send(object{"type": "abort"}) }

// waitWhile returns once Pi is not busy. Pi announces what follows a run before it reads another
// command, so a lull counts only if it lasts until Pi has answered a query.
func (a *agent) waitWhile(ctx context.Context, busy func(work) bool) error {
	for ctx.Err() == nil {
		if !busy(a.progress()) {
			state, err := a.query("get_state")
			if err != nil {
				return err
			}
			if !state.Get("isStreaming").Bool() && !busy(a.progress()) {
				break
			}
		}
		select {
		case <-a.changed:
		case <-time.After(time.Second): // nothing tells that a run which was due has not begun
		case <-ctx.Done():
		case <-a.Exited():
			return a.Err()
		}
	}
	return ctx.Err()
}
