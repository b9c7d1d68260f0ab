package codex

import (
	"context"
	"sync"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// turn is a prompt that was sent and has not been answered in full.
type turn struct {
	started   chan struct{} // closed when Codex has begun it, or ended it; only then can it be interrupted
	start     func()        // closes started
	done      chan error
	commands  sync.Map // the ids of the commands that it and its subagents are running
	subagents sync.Map // the thread of each subagent that it set to work, to that thread's turn

	// The rest belongs to the goroutine that reads the output.
	id       string
	streamed string // the last message whose text came as deltas
}

// Prompt implements agents.Agent.
func (a *agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	return a.Turn(ctx, p, emit, func(ctx context.Context, text string) error {
		// A policy holds for later turns too, so every turn names its own.
		params, err := a.prepare(p.ReadOnly)
		if err != nil {
			return err
		}
		params["threadId"], params["input"] = a.thread, []object{{"type": "text", "text": a.withoutMentions(text)}}
		return a.play(ctx, params)
	})
}

func (a *agent) play(ctx context.Context, params object) error {
	t := &turn{started: make(chan struct{}), done: make(chan error, 1)}
	t.start = sync.OnceFunc(func() { close(t.started) })
	a.mu.Lock()
	a.turn = t
	a.mu.Unlock()
	result, err := a.callThen(context.Background(), "turn/start", params, func(response gjson.Result) { t.id = response.Get("result.turn.id").Str })
	if err != nil {
		return err
	}
	a.SetSession(a.thread)
	err = driver.Interruptible(ctx, func() error { return a.Outcome(t.done) }, func() {
		if _, err := driver.Await(a.Driver, t.started); err == nil {
			a.interrupt(a.thread, result.Get("turn.id").Str)
		}
	})
	if ctx.Err() != nil {
		a.endWork(t)
	}
	return err
}
