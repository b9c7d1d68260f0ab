package acp

import (
	"cmp"
	"context"
	"os"
	"regexp"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"wireface/agents"
	"wireface/agents/driver"
)

// command matches text that an agent would take for one of its commands.
var command = regexp.MustCompile(`^[\s\pZ\pC]*[/!$]`)

// turn is what is known of the running turn.
type turn struct {
	readOnly bool
	tools    map[string]toolCall // those that have not ended; nil between turns
	// cutOff tells that a request was declined as read-only, and that the model has said nothing since.
	cutOff bool
	// failure is an error that came as reply text, and next is the origin of the next such text.
	failure error
	next    origin
}

func (a *Agent) note(f func(t *turn)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	f(&a.turn)
}

// Prompt implements agents.Agent.
func (a *Agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	// The flag outlasts the turn, for work that is left in the background.
	a.note(func(t *turn) { *t = turn{readOnly: p.ReadOnly} })
	return a.Turn(ctx, p, emit, a.play)
}

func (a *Agent) play(ctx context.Context, text string) error {
	if err := a.restore(); err != nil {
		return err
	}
	if flag := a.setup.Flag; flag != "" && a.ReadOnly() {
		if err := os.WriteFile(flag, nil, 0o600); err != nil {
			return a.Failure(agents.Other, "the turn cannot be made read-only: "+err.Error())
		}
		defer os.Remove(flag)
	}
	if command.MatchString(text) {
		text = "Message: " + text
	}
	if a.resumable {
		a.SetSession(string(a.ID()))
	}
	cutOff, err := a.send(ctx, text)
	if cutOff && err == nil && ctx.Err() == nil && a.row.RejectEndsTurn {
		_, err = a.send(ctx, driver.ReadOnlyReason)
	}
	return err
}

func (a *Agent) send(ctx context.Context, text string) (cutOff bool, err error) {
	defer a.WithdrawAll()
	a.note(func(t *turn) { t.tools = map[string]toolCall{} })
	answered := make(chan struct{})
	err = driver.Interruptible(ctx, func() error {
		defer close(answered)
		result, err := a.call(context.Background(), sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: a.ID(), Prompt: []sdk.ContentBlock{sdk.TextBlock(text)}})
		a.spendTokens(result.Get("usage"))
		switch reason := sdk.StopReason(result.Get("stopReason").Str); reason {
		case sdk.StopReasonRefusal:
			return a.Failure(agents.Other, "its model refused to go on")
		case sdk.StopReasonMaxTokens, sdk.StopReasonMaxTurnRequests:
			a.Noticef("stopped before it had finished (%s).", reason)
		}
		return err
	}, func() { a.cancel(answered) })
	a.note(func(t *turn) { cutOff, err, t.tools = t.cutOff, cmp.Or(err, t.failure), nil })
	return cutOff, err
}

// cancel asks the agent to end its turn until it does. An agent ignores a cancellation that comes
// before it has begun the turn, and the protocol does not say when that is.
func (a *Agent) cancel(answered <-chan struct{}) {
	for {
		_ = a.conn.SendNotification(context.Background(), sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: a.ID()})
		select {
		case <-answered:
			return
		case <-time.After(250 * time.Millisecond):
		}
	}
}
