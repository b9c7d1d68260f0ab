// Package demo is a scripted agent, for trying Wireface with none installed. It runs no model and
// touches no file, and it says so.
package demo

import (
	"context"
	"encoding/json"
	"strings"
	"sync"

	"wireface/agents"
)

// Name is the demo agent's backend.type.
const Name = "demo"

// tips are what a commenter adds, one after another.
var tips = []string{
	"You can say a name first, and that one of us will lead.",
	"You can say stop at any time, and we will all be quiet.",
	"Ask for permission, and you can try allowing or denying a request.",
	"Once you install a coding agent, it can take my place.",
}

type agent struct {
	ask     func(context.Context, agents.Request) (agents.Decision, error)
	freedom agents.Freedom
	tip     int
	exited  chan struct{}
	close   func()
}

var modes = agents.Modes{
	{ID: "ask", About: "asks before its pretend command", Freedom: agents.Asks},
	{ID: "read-only", About: "never reaches for its pretend command", Freedom: agents.ReadOnly},
	{ID: "auto-accept", About: "never asks", Freedom: agents.Unasked},
}

// Provider returns the demo agent for one face. Faces begin on different tips.
func Provider(face string) agents.Provider {
	return agents.Provider{Name: Name, Modes: modes, Start: func(_ context.Context, cfg agents.Config) (agents.Agent, error) {
		mode, _ := modes.Find(cfg.Mode) // an unknown one is read-only
		a := &agent{ask: cfg.Ask, freedom: mode.Freedom, tip: len(face), exited: make(chan struct{})}
		a.close = sync.OnceFunc(func() { close(a.exited) })
		return a, nil
	}}
}

func (a *agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	switch wantsRequest := strings.Contains(strings.ToLower(p.Question), "permission"); {
	case p.Role == "comment":
		emit(agents.Event{Text: tips[a.tip%len(tips)]})
		a.tip++
	case p.Role == "conclude":
		emit(agents.Event{Text: "That was one round: an answer, the comments, and my conclusion."})
	case wantsRequest && p.ReadOnly:
		emit(agents.Event{Text: "PASS"})
	case wantsRequest && a.freedom != agents.Asks:
		emit(agents.Event{Text: "I do not ask in this mode."})
	case wantsRequest:
		return a.pretend(ctx, emit)
	default:
		emit(agents.Event{Text: "I am a scripted demo, so I can only repeat you. You said: " + opening(p.Question)})
	}
	return nil
}

// pretend asks to run a command, and runs nothing whatever the answer.
func (a *agent) pretend(ctx context.Context, emit func(agents.Event)) error {
	emit(agents.Event{Tool: "Demo", Detail: "echo hello"})
	decision, err := a.ask(ctx, agents.Request{Tool: "Demo", Action: "run echo hello", Input: json.RawMessage(`{"command":"echo hello"}`)})
	switch {
	case err != nil:
		return ctx.Err()
	case decision.Allow:
		emit(agents.Event{Text: "You allowed it. A real agent would run the command now."})
	default:
		emit(agents.Event{Text: "You denied it, so nothing was run."})
	}
	return nil
}

// opening returns the first words of a question.
func opening(question string) string {
	words := strings.Fields(question)
	return strings.Join(words[:min(len(words), 20)], " ")
}

func (a *agent) SetMode(context.Context, string) error { return agents.ErrRestart }

func (a *agent) Offer() agents.Offer     { return agents.Offer{Modes: modes} }
func (a *agent) Session() string         { return "" }
func (a *agent) Exited() <-chan struct{} { return a.exited }
func (a *agent) Err() error              { return nil }

func (a *agent) Close() error {
	a.close()
	return nil
}
