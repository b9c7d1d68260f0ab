package opencode

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"wireface/agents"
)

// The rules of a session come after all others, the user's allow rules included, and those that deny
// a tool outright take it from the model. A subagent could outlive them, so there are none.
var (
	lockRules = map[string]bool{"bash": false, "edit": false, "task": false, lockMark: false}
	// An empty set would leave the rules as they are.
	openRules = map[string]bool{"wireface-open": false}
)

// lockMark names no tool. It shows that a session's rules are those of a read-only turn.
const lockMark = "wireface-locked"

// lockLimit bounds the change of a session's rules.
const lockLimit = 30 * time.Second

// Prompt implements agents.Agent.
func (a *agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	if err := a.lock(p.ReadOnly); err != nil {
		return err
	}
	err := a.Agent.Prompt(ctx, p, emit)
	// The rules are saved with the conversation, which the user may go on with in OpenCode itself.
	if err := a.lock(false); err != nil {
		a.Config.Log.Debug("OpenCode's session stays read-only until the next turn", "error", err)
	}
	return err
}

// lock puts the rules of a read-only turn on the session, or takes them off. Only a message can
// replace a session's rules, so it sends an empty one that gets no reply, and deletes it.
func (a *agent) lock(on bool) error {
	if !on && !a.locked {
		return nil
	}
	rules := openRules
	if on {
		rules, a.locked = lockRules, true
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockLimit)
	defer cancel()
	message, err := a.api.call(ctx, http.MethodPost, a.path()+"/message", object{"noReply": true, "tools": rules, "parts": []any{}})
	if err == nil {
		_, err = a.api.call(ctx, http.MethodDelete, a.path()+"/message/"+url.PathEscape(message.Get("info.id").Str), nil)
	}
	if err != nil {
		return a.unanswered(err)
	}
	a.locked = on
	return nil
}

// findLock notices a conversation whose last run ended in the middle of a read-only turn.
func (a *agent) findLock() error {
	session, err := a.api.call(context.Background(), http.MethodGet, a.path(), nil)
	if err != nil {
		return a.unanswered(err)
	}
	a.locked = session.Get(`permission.#(permission=="` + lockMark + `")`).Exists()
	return nil
}

func (a *agent) path() string { return "/session/" + url.PathEscape(string(a.ID())) }

// unanswered words a failure of the HTTP API, which most often means that OpenCode has stopped.
func (a *agent) unanswered(err error) error {
	select {
	case <-a.Exited():
		return a.Err()
	case <-time.After(time.Second):
		return a.Failure(agents.Other, "its HTTP API does not answer: "+err.Error())
	}
}
