package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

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
	allow, deny := params.Get(`options.#(kind=="allow_once").optionId`), params.Get(`options.#(kind=="reject_once").optionId`)
	r := a.describe(params)
	var answer driver.Answer
	if allow.Exists() || r.Cut {
		answers := make(chan driver.Answer, 1)
		a.Ask(r, func(answer driver.Answer) { answers <- answer })
		defer context.AfterFunc(ctx, func() { a.Withdraw(r.ID) })()
		answer = <-answers
	} else {
		answer = a.Decline("it cannot be allowed just once")
	}
	a.Explain(answer)
	switch {
	case answer.Allow:
		return sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId(allow.Str))
	case answer.Withdrawn || !deny.Exists():
		return cancelled
	}
	return sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId(deny.Str))
}

func (a *Agent) describe(params gjson.Result) driver.Request {
	fields := params.Get("toolCall")
	a.mu.Lock()
	t := a.tools[fields.Get("toolCallId").Str]
	a.mu.Unlock()
	t.merge(fields, false)

	r := driver.Request{ID: rand.Text(), Tool: cmp.Or(t.kind, "other"), Input: t.input, Cut: t.cut || params.Get(cutKey).Bool()}
	if t.input.Type == gjson.Null {
		r.Input = fields // all that the agent tells
	}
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
