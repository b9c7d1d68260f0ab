package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// cutKey marks the parameters of a request that was too long to read whole.
const cutKey = "wirefaceCut"

// verbs say what each kind of tool does to its subject.
var verbs = map[string]string{
	"execute": "run", "edit": "edit", "delete": "delete", "move": "move", "read": "read", "fetch": "fetch", "search": "search for",
}

func (a *Agent) request(ctx context.Context, method string, params json.RawMessage) (any, *sdk.RequestError) {
	switch {
	case method == sdk.ClientMethodSessionRequestPermission:
		return sdk.RequestPermissionResponse{Outcome: a.permission(ctx, gjson.ParseBytes(params))}, nil
	case method == sdk.ClientMethodElicitationCreate:
		return a.form(ctx, gjson.ParseBytes(params)), nil
	case !strings.HasPrefix(method, "fs/"):
		// OpenCode offers each edit to the client as well, so refusing those is not news.
		a.DeclineUnknown(method)
	}
	return nil, sdk.NewMethodNotFound(method)
}

func (a *Agent) permission(ctx context.Context, params gjson.Result) sdk.RequestPermissionOutcome {
	cancelled := sdk.NewRequestPermissionOutcomeCancelled()
	if !a.Working() {
		return cancelled
	}
	// The options that last are never chosen, since an agent may save them.
	options := map[bool][]gjson.Result{
		true: params.Get(`options.#(kind=="allow_once")#`).Array(), false: params.Get(`options.#(kind=="reject_once")#`).Array(),
	}
	r := a.describe(params)
	for _, allow := range []bool{true, false} {
		// The first of each kind is the plain yes or no.
		for _, o := range options[allow][min(1, len(options[allow])):] {
			r.Choices = append(r.Choices, agents.Choice{ID: o.Get("optionId").Str, Label: driver.Brief(o.Get("name").Str), Allow: allow})
		}
	}
	var answer driver.Answer
	if len(options[true]) > 0 || r.Cut {
		answer = a.await(ctx, r)
	} else {
		answer = a.Decline("it cannot be allowed just once")
		a.Explain(answer)
	}
	fitting := options[answer.Allow]
	if answer.Withdrawn || len(fitting) == 0 {
		return cancelled
	}
	chosen := max(0, slices.IndexFunc(fitting, func(o gjson.Result) bool { return o.Get("optionId").Str == answer.Choice }))
	return sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId(fitting[chosen].Get("optionId").Str))
}

// await asks and waits for the answer. The model hears the reason for a refusal with its next prompt.
func (a *Agent) await(ctx context.Context, r driver.Request) driver.Answer {
	answers := make(chan driver.Answer, 1)
	a.Ask(r, func(answer driver.Answer) { answers <- answer })
	defer context.AfterFunc(ctx, func() { a.Withdraw(r.ID) })()
	answer := <-answers
	if answer.Reason == driver.ReadOnlyReason {
		// That this turn is read-only would mislead in the next one.
		a.note(func(t *turn) { t.cutOff = true })
	} else {
		a.Explain(answer)
	}
	return answer
}

func (a *Agent) describe(params gjson.Result) driver.Request {
	fields := params.Get("toolCall")
	a.mu.Lock()
	t := a.turn.tools[fields.Get("toolCallId").Str]
	a.mu.Unlock()
	t.merge(fields, false)

	r := driver.Request{ID: rand.Text(), Tool: cmp.Or(t.kind, "other"), Input: t.input, Cut: t.cut || params.Get(cutKey).Bool()}
	if t.input.Type == gjson.Null {
		r.Input = fields // all that the agent tells
	}
	r.Reads = t.kind == "read" || t.kind == "search" || t.kind == "fetch"
	r.Scope = t.folder + fields.Get("locations.#.path").Raw
	// A title may be the model's own description, and a tool of no known kind could be any.
	r.Once = t.subject() == "" || verbs[t.kind] == ""
	switch verb, subject := verbs[t.kind], t.subject(); {
	case verb != "":
		r.Action = verb + " " + cmp.Or(subject, t.title)
	case subject != "":
		r.Action = "use a tool on " + subject
	default:
		r.Action = "use " + cmp.Or(t.title, "a tool")
	}
	return r
}
