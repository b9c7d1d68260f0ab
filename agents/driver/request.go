package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"wireface/agents"
)

// maxOpen is how many requests may wait for the user at once.
const maxOpen = 64

// Request is an agent's request for permission.
type Request struct {
	// ID tells it from the other open ones.
	ID, Tool, Action string
	Input            gjson.Result
	// Cut tells that Input is not all that the agent sent.
	Cut bool
	// Reads tells that the action cannot change anything, so it may be asked in a read-only turn.
	Reads bool
	// "Always" covers later requests with the same Tool, Action and Scope, which is whatever else
	// decides the action's reach. Once keeps it from being offered, for an Action that says too little.
	Scope string
	Once  bool
	// Editable, Choices and Question are as in agents.Request.
	Editable bool
	Choices  []agents.Choice
	Question bool
}

// Answer settles a Request. Its zero value refuses.
type Answer struct {
	Allow bool
	// Choice, Input and Text are the user's choice, edited input and own answer to a question, if any.
	Choice string
	Input  json.RawMessage
	Text   string
	// Withdrawn tells that the request was dropped before the user answered.
	Withdrawn bool
	// Reason is for the model: why the request was not allowed. Plain tells that it says no more than "no".
	Reason string
	Plain  bool
}

var withdrawn = Answer{Withdrawn: true, Reason: "The request was withdrawn before the user answered.", Plain: true}

// Ask puts a request to the user and returns at once. It calls reply once, from another goroutine.
func (d *Driver) Ask(r Request, reply func(Answer)) {
	d.open(r.ID, func(ctx context.Context) Answer { return d.ask(ctx, r) }, reply)
}

// open runs ask with a context that ends when the request with this id is withdrawn.
func (d *Driver) open(id string, ask func(context.Context) Answer, reply func(Answer)) {
	ctx, cancel := context.WithCancel(context.Background())
	d.mu.Lock()
	if d.stopped != nil || d.turn != nil && d.turn.ctx.Err() != nil {
		cancel()
	}
	_, taken := d.requests[id]
	crowded := taken || len(d.requests) >= maxOpen
	if !crowded {
		d.requests[id] = cancel
	}
	d.mu.Unlock()

	go func() {
		defer cancel()
		if crowded {
			reply(d.Decline("too many requests were open at once"))
			return
		}
		answer := ask(ctx)
		d.mu.Lock()
		delete(d.requests, id)
		d.mu.Unlock()
		reply(answer)
	}()
}

func (d *Driver) ask(ctx context.Context, r Request) Answer {
	input := r.Input.Raw
	if !r.Input.IsObject() {
		input = fmt.Sprintf(`{"input":%s}`, cmp.Or(input, "null"))
	}
	if ctx.Err() != nil {
		return withdrawn
	}
	if r.Cut || len(input) > agents.MaxInput {
		return d.Decline("its input is too large to show")
	}
	if answer, settled := d.settle(r); settled {
		return answer
	}
	always := d.always(r)
	decision, err := d.Config.Ask(ctx, agents.Request{
		Tool: Brief(r.Tool), Action: r.Action, Input: json.RawMessage(input),
		Always: always, Editable: r.Editable, Choices: r.Choices, Question: r.Question,
	})
	switch {
	case err != nil || ctx.Err() != nil:
		return withdrawn
	case decision.Allow:
		// With edited input, the action as it was asked is not what the user allowed.
		if decision.Always && always != "" && decision.Input == nil {
			d.grant(r)
		}
		return Answer{Allow: true, Choice: decision.Choice, Input: decision.Input, Text: decision.Message}
	case decision.Message == "":
		return Answer{Choice: decision.Choice, Reason: "The user denied this request.", Plain: true}
	}
	return Answer{Choice: decision.Choice, Reason: fmt.Sprintf("The user denied your request to %s, and said: %s", Brief(r.Action), decision.Message)}
}

// Decline refuses a request that cannot be put to the user, and tells them why.
func (d *Driver) Decline(why string) Answer {
	d.Noticef("made a request that was declined: %s.", why)
	return Answer{Reason: "Wireface declined your request without asking the user: " + why + "."}
}

// DeclineUnknown refuses a kind of request that Wireface does not know.
func (d *Driver) DeclineUnknown(kind string) Answer {
	return d.Decline(fmt.Sprintf("Wireface cannot answer requests of the kind %q", Brief(kind)))
}

// DeclineForm refuses a request whose answer is not a yes or a no.
func (d *Driver) DeclineForm() Answer {
	return d.Decline("Wireface cannot show forms, so questions belong in the reply")
}

// Explain puts a refusal's reason in the next prompt, for protocols whose answers have no room for it.
func (d *Driver) Explain(a Answer) {
	if !a.Allow && !a.Plain {
		d.Tell(a.Reason)
	}
}

// Withdraw takes a request back, if it is still open.
func (d *Driver) Withdraw(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if cancel, ok := d.requests[id]; ok {
		cancel()
	}
}

// WithdrawAll takes every open request back.
func (d *Driver) WithdrawAll() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, cancel := range d.requests {
		cancel()
	}
}
