package face

import (
	"context"
	"errors"
	"strings"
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
	agent   agents.Agent // nil while none runs; the face's live, for this goroutine's use
	backoff time.Duration
	retry   <-chan time.Time
	// refused is set while the agent's service turns it away, which a restart does not cure.
	refused bool
}

func (w *worker) work(ctx context.Context) {
	defer w.closeAgent()
	if w.Profile.Backend.AutoStart {
		w.retry = time.After(0)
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
		case <-w.retry:
			_ = w.launch(ctx) // the failure is in the face's status
		case <-w.wake:
			if w.isStale() && (w.agent != nil || w.Profile.Backend.AutoStart) {
				_ = w.launch(ctx)
			}
			w.runNext(ctx)
		}
	}
}

func (w *worker) isStale() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stale
}

// launch returns when an agent is running with the face's present setup.
func (w *worker) launch(ctx context.Context) error {
	for w.agent == nil || w.agent.Err() != nil || w.isStale() {
		w.closeAgent()
		launching, abort := context.WithCancel(ctx)
		start, cfg := w.plan(abort)
		agent, err := start(launching, cfg)
		abort()
		if err != nil && (ctx.Err() != nil || !w.isStale()) {
			w.fail(err)
			return err
		}
		if err == nil {
			if w.adopt(agent); !w.isStale() {
				break // if it has died already, that is a crash, with its backoff
			}
		}
	}
	return nil
}

// plan says how to start the agent as things stand. abort is called if they change meanwhile.
func (w *worker) plan(abort func()) (agents.Start, agents.Config) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stale {
		w.stale, w.refused = false, false
		w.update(func(s *msg.Status) { s.Starting, s.Failure = true, "" })
	}
	w.retry, w.abortLaunch = nil, abort
	b := w.backend
	return w.provider.Start, agents.Config{
		Folder: w.folder, Path: b.Options.CLIPath, Args: b.Options.CLIArgs, Model: b.Model, Mode: w.mode().ID,
		Env: w.Env, Instructions: instructions, Resume: w.state.Conversations[b.Type][w.folder],
		Ask: w.ask, ModeChanged: w.modeChanged, Displaced: w.displaced, Spent: w.spent, Notice: w.notice, Log: w.Log,
	}
}

func (w *worker) adopt(agent agents.Agent) {
	offer := agent.Offer()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.agent, w.live = agent, agent; w.stale {
		return
	}
	w.offer = offer
	w.showSetup()
	if !w.refused {
		w.setHealth("")
	}
}

// runNext runs the oldest waiting turn, if it is free to start.
func (w *worker) runNext(ctx context.Context) {
	turnCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	t := w.take(cancel)
	if t == nil {
		return
	}
	p := agents.Prompt{Text: t.Text, ReadOnly: t.ReadOnly, Role: string(t.Role), Question: t.Question}
	release := w.claimFolder(turnCtx, t, &p)
	err := w.launch(ctx)
	if err == nil && turnCtx.Err() == nil {
		err = w.prompt(turnCtx, t, p)
	}
	release()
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
	if w.running, t.cancel = t, cancel; !t.ReadOnly {
		w.hello.Wrote = time.Now()
	}
	return t
}

func (w *worker) prompt(ctx context.Context, t *turn, p agents.Prompt) error {
	w.mu.Lock()
	kind := w.backend.Type
	p.Text, w.notes = strings.Join(append(w.notes, p.Text), "\n"), nil
	w.mu.Unlock()
	err := w.agent.Prompt(ctx, p, func(e agents.Event) {
		w.emit(t, e)
		w.saveSession(t, kind) // now, since the face may not live to the turn's end
	})
	w.saveSession(t, kind)
	if failure, ok := errors.AsType[*agents.Failure](err); ok && failure.Cause != agents.Other {
		w.fail(failure)
	} else if ctx.Err() == nil {
		w.backoff, w.refused = 0, false
		w.report("")
	}
	return err
}

// saveSession notes the conversation to resume, unless the user has just left it for a new one.
func (w *worker) saveSession(t *turn, kind string) {
	id := w.agent.Session()
	w.mu.Lock()
	defer w.mu.Unlock()
	if id != "" && id != w.state.Conversations[kind][w.folder] && (!t.stopped || !w.stale) {
		w.state.SetConversation(kind, w.folder, id)
		w.saveState()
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
	w.report(shorten(err.Error(), maxLine))
	w.refused = cause == agents.SignedOut || cause == agents.RateLimited
	if cause != agents.RateLimited {
		w.closeAgent() // a new process also reads a new sign-in
	}
	if cause == agents.Crashed {
		w.backoff = min(max(2*w.backoff, firstBackoff), maxBackoff)
		w.retry = time.After(w.backoff)
	}
}

func (w *worker) exitReason() error {
	reason := "The agent's process ended."
	if err := w.agent.Err(); err != nil {
		reason = err.Error()
	}
	return &agents.Failure{Cause: agents.Crashed, Reason: reason}
}

func (w *worker) report(failure string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setHealth(failure)
}

func (w *worker) closeAgent() {
	if w.agent == nil {
		return
	}
	if err := w.agent.Close(); err != nil {
		w.Log.Warn("closing the agent", "error", err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.agent, w.live = nil, nil
}
