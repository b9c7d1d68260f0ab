package face

import (
	"context"
	"errors"
	"time"

	"wireface/agents"
	"wireface/bus/msg"
)

// A crashed agent is restarted after a wait, which doubles until a turn succeeds.
const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = time.Minute
)

const instructions = "Your replies are read aloud to the user. Write short, plain spoken sentences, and lead with the answer. " +
	"Leave out Markdown, tables and code unless you are asked for them, and name a file rather than its whole path."

// worker owns the agent: it starts it, restarts it and gives it one turn at a time.
type worker struct {
	*face
	agent   agents.Agent // nil while none runs
	session string
	backoff time.Duration
	restart <-chan time.Time
	// refused is set while the agent's service turns it away, which a restart does not cure.
	refused bool
}

func (w *worker) work(ctx context.Context) {
	defer w.closeAgent()
	if w.Profile.Backend.AutoStart {
		w.restart = time.After(0)
	}
	for ctx.Err() == nil {
		var exited <-chan struct{}
		if w.agent != nil {
			exited = w.agent.Exited()
		}
		select {
		case <-ctx.Done():
		case <-exited:
			w.fail(w.exitReason())
		case <-w.restart:
			_ = w.launch(ctx) // the failure is in the face's status
		case <-w.wake:
			w.runNext(ctx)
		}
	}
}

// launch starts the agent unless it is running.
func (w *worker) launch(ctx context.Context) error {
	if w.agent != nil {
		select {
		case <-w.agent.Exited():
			w.closeAgent()
		default:
			return nil
		}
	}
	w.restart = nil
	b := w.Profile.Backend
	agent, err := w.Start(ctx, agents.Config{
		Folder: w.folder, Path: b.Options.CLIPath, Args: b.Options.CLIArgs, Model: b.Model, Mode: b.PermissionMode,
		Env: w.Env, Instructions: instructions, Resume: w.session, Ask: w.ask, Notice: w.notice, Log: w.Log,
	})
	if err != nil {
		w.fail(err)
		return err
	}
	if w.agent = agent; !w.refused {
		w.report(msg.Status{})
	}
	return nil
}

// runNext runs the oldest waiting turn, if it is free to start.
func (w *worker) runNext(ctx context.Context) {
	turnCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	t := w.take(cancel)
	if t == nil {
		return
	}
	err := w.launch(ctx)
	if err == nil && turnCtx.Err() == nil {
		err = w.prompt(turnCtx, t)
	}
	failure := ""
	if err != nil {
		failure = err.Error()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.finish(t, failure)
	w.nudge()
}

func (w *worker) take(cancel context.CancelFunc) *turn {
	w.mu.Lock()
	defer w.mu.Unlock()
	t := w.current()
	if t == nil || t.Held {
		return nil
	}
	if t.cancel = cancel; !t.ReadOnly {
		w.hello.Wrote = time.Now()
	}
	return t
}

func (w *worker) prompt(ctx context.Context, t *turn) error {
	p := agents.Prompt{Text: t.Text, ReadOnly: t.ReadOnly, Role: string(t.Role), Question: t.Question}
	err := w.agent.Prompt(ctx, p, func(e agents.Event) {
		w.emit(t, e)
		w.saveSession() // now, since the face may not live to the turn's end
	})
	w.saveSession()
	if failure, ok := errors.AsType[*agents.Failure](err); ok && failure.Cause != agents.Other {
		w.fail(failure)
	} else if ctx.Err() == nil {
		w.backoff, w.refused = 0, false
		w.report(msg.Status{})
	}
	return err
}

func (w *worker) saveSession() {
	if id := w.agent.Session(); id != "" && id != w.session {
		w.session = id
		if err := w.Data.SaveConversation(w.ID, w.Profile.Backend.Type, w.folder, id); err != nil {
			w.notice("This conversation will not be resumed after a restart: " + err.Error())
		}
	}
}

// fail shows why the agent cannot work. After a crash it restarts by itself; after anything else,
// with the next question.
func (w *worker) fail(err error) {
	cause := agents.Other
	if failure, ok := errors.AsType[*agents.Failure](err); ok {
		cause = failure.Cause
	}
	w.Log.Warn("the agent failed", "cause", cause)
	w.report(msg.Status{Failure: shorten(err.Error(), maxLine)})
	w.refused = cause == agents.SignedOut || cause == agents.RateLimited
	if cause != agents.RateLimited {
		w.closeAgent() // a new process also reads a new sign-in
	}
	if cause == agents.Crashed {
		w.backoff = min(max(2*w.backoff, firstBackoff), maxBackoff)
		w.restart = time.After(w.backoff)
	}
}

func (w *worker) exitReason() error {
	reason := "The agent's process ended."
	if err := w.agent.Err(); err != nil {
		reason = err.Error()
	}
	return &agents.Failure{Cause: agents.Crashed, Reason: reason}
}

func (w *worker) report(status msg.Status) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setStatus(status)
}

func (w *worker) closeAgent() {
	if w.agent != nil {
		if err := w.agent.Close(); err != nil {
			w.Log.Warn("closing the agent", "error", err)
		}
		w.agent = nil
	}
}
