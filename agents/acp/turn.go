package acp

import (
	"context"
	"regexp"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"wireface/agents"
	"wireface/agents/driver"
)

// command matches text that an agent would take for one of its commands.
var command = regexp.MustCompile(`^[\s\pZ\pC]*[/!$]`)

// Prompt implements agents.Agent.
func (a *Agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	return a.Turn(ctx, p, emit, a.play)
}

func (a *Agent) play(ctx context.Context, text string) error {
	defer a.forgetTools()
	defer a.WithdrawAll()
	if command.MatchString(text) {
		text = "Message: " + text
	}
	if a.resumable {
		a.SetSession(string(a.ID()))
	}
	answered := make(chan struct{})
	return driver.Interruptible(ctx, func() error {
		defer close(answered)
		result, err := a.call(sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: a.ID(), Prompt: []sdk.ContentBlock{sdk.TextBlock(text)}})
		switch reason := sdk.StopReason(result.Get("stopReason").Str); reason {
		case sdk.StopReasonRefusal:
			return a.Failure(agents.Other, "its model refused to go on")
		case sdk.StopReasonMaxTokens, sdk.StopReasonMaxTurnRequests:
			a.Noticef("stopped before it had finished (%s).", reason)
		}
		return err
	}, func() { a.cancel(answered) })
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
