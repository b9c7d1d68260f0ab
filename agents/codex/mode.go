package codex

import (
	"context"
	"maps"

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
type preset struct {
	approval, reviewer string
	sandbox            sandbox
}

// sandbox has one name when a thread is opened, and another as the type of a policy.
type sandbox struct{ name, policy string }

var (
	noWrites  = sandbox{"read-only", "readOnly"}
	workspace = sandbox{"workspace-write", "workspaceWrite"}
	noSandbox = sandbox{"danger-full-access", "dangerFullAccess"}
)

var presets = map[string]preset{
	"auto":        {"on-request", "user", workspace},
	"read-only":   {"on-request", "user", noWrites},
	"ask":         {"untrusted", "user", workspace},
	"auto-review": {"on-request", "auto_review", workspace},
	"full-access": {"never", "user", noSandbox},
}

// settings returns the parameters that put a thread in a preset from its next turn on.
func (a *agent) settings(p preset) object {
	settings := object{"approvalPolicy": p.approval, "approvalsReviewer": p.reviewer}
	if p.sandbox.policy == a.opened.policy {
		maps.Copy(settings, a.opened.settings)
	} else {
		settings["sandboxPolicy"] = object{"type": p.sandbox.policy}
	}
	return settings
}

func (a *agent) update(ctx context.Context, thread string, settings object) error {
	params := object{"threadId": thread}
	maps.Copy(params, settings)
	_, err := a.callThen(ctx, "thread/settings/update", params, nil)
	return err
}

// SetMode implements agents.Agent. A turn keeps the mode that it began in, and so does a subagent.
func (a *agent) SetMode(ctx context.Context, id string) error {
	mode, err := CLI.FindMode(modes, id)
	if err != nil {
		return err
	}
	// Codex fills a sandbox in only when it opens a thread, and what runs without one must end with it.
	p, old := presets[mode.ID], a.Mode()
	if p.sandbox != noWrites && p.sandbox.policy != a.opened.policy || (p.sandbox == noSandbox) != (presets[old.ID].sandbox == noSandbox) {
		return agents.ErrRestart
	}
	a.UseMode(mode) // first, so that a turn which begins after the check has it
	if mode.Freedom < old.Freedom && (a.Working() || a.anySubagent(func(subagent) bool { return true })) {
		err = agents.ErrRestart
	} else if !a.ReadOnly() {
		err = a.update(ctx, a.thread, a.settings(p))
	}
	if err != nil {
		a.UseMode(old)
	}
	return err
}

// Offer implements agents.Agent.
func (a *agent) Offer() agents.Offer {
	writing := a.anySubagent(func(s subagent) bool { return s.busy && !s.held })
	a.mu.Lock()
	defer a.mu.Unlock()
	return agents.Offer{Modes: modes, Models: a.models, Unheld: a.unheld || writing}
}
