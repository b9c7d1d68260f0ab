package codex

import (
	"context"
	"encoding/json"

	"wireface/agents"
)

var modes = agents.Modes{
	{ID: "auto", About: "edits its folder, and asks to leave the sandbox", Freedom: agents.Edits},
	{ID: "read-only", About: "asks before any change", Freedom: agents.ReadOnly},
	{ID: "ask", About: "asks before commands and edits", Freedom: agents.Asks},
	{ID: "auto-review", About: "edits its folder, and Codex's own reviewer decides the rest instead of you", Freedom: agents.Unasked},
	{ID: "full-access", About: "runs any command unasked, without a sandbox", Freedom: agents.Unasked},
}

// preset is a mode in Codex's terms.
type preset struct{ approval, reviewer, sandbox string }

const (
	noWrites  = "read-only"
	workspace = "workspace-write"
	noSandbox = "danger-full-access"
)

var presets = map[string]preset{
	"auto":        {"on-request", "user", workspace},
	"read-only":   {"on-request", "user", noWrites},
	"ask":         {"untrusted", "user", workspace},
	"auto-review": {"on-request", "auto_review", workspace},
	"full-access": {"never", "user", noSandbox},
}

// readOnlyTurn is the preset of a read-only turn, in which there is nothing to ask.
var readOnlyTurn = preset{"never", "user", noWrites}

// settings returns the parameters that put the thread in a preset from its next turn on.
func (a *agent) settings(p preset) object {
	sandbox := a.policy
	if p.sandbox != a.sandbox {
		sandbox = json.RawMessage(`{"type":"readOnly"}`)
	}
	return object{"threadId": a.thread, "approvalPolicy": p.approval, "approvalsReviewer": p.reviewer, "sandboxPolicy": sandbox}
}

// SetMode implements agents.Agent. A turn keeps the mode that it began in, and so does a subagent.
func (a *agent) SetMode(ctx context.Context, id string) error {
	mode, err := CLI.FindMode(modes, id)
	if err != nil {
		return err
	}
	// Codex fills a sandbox in only when it opens a thread, and what runs without one must end with it.
	p := presets[mode.ID]
	if p.sandbox != a.sandbox && (p.sandbox != noWrites || a.sandbox == noSandbox) {
		return agents.ErrRestart
	}
	old := a.Mode()
	a.UseMode(mode) // first, so that a turn which begins after the check has it
	if mode.Freedom < old.Freedom && (a.Working() || a.delegated.Load()) {
		err = agents.ErrRestart
	} else if !a.ReadOnly() {
		_, err = a.callThen(ctx, "thread/settings/update", a.settings(p), nil)
	}
	if err != nil {
		a.UseMode(old)
	}
	return err
}

// Offer implements agents.Agent.
func (a *agent) Offer() agents.Offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return agents.Offer{Modes: modes, Models: a.models}
}
