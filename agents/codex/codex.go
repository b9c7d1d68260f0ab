// Package codex runs Codex over the protocol of its app-server.
package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// CLI describes Codex.
var CLI = driver.CLI{Title: "Codex", Program: "codex", Install: "npm install -g @openai/codex", SignIn: "codex login"}

type mode struct{ approval, sandbox string }

// Provider is Codex.
var Provider = agents.Provider{Name: "codex", Title: CLI.Title, Modes: modes, Start: Start}

var modes = agents.Modes{
	{ID: "auto", About: "edits its folder, and asks to leave the sandbox", Freedom: agents.Edits},
	{ID: "read-only", About: "asks before any change", Freedom: agents.ReadOnly},
	{ID: "ask", About: "asks before commands and edits", Freedom: agents.Asks},
}

var presets = map[string]mode{
	"auto":      {"on-request", "workspace-write"},
	"ask":       {"untrusted", "workspace-write"},
	"read-only": {"on-request", "read-only"},
}

// Offer implements agents.Agent.
func (a *agent) Offer() agents.Offer { return agents.Offer{Modes: modes} }

type object = map[string]any

type agent struct {
	*driver.Driver
	// sandbox is the mode's policy as Codex filled it in from the user's configuration.
	sandbox json.RawMessage
	// changes holds the file changes in progress, by item. It belongs to the goroutine that reads the output.
	changes map[string]change

	mu     sync.Mutex // guards the rest
	thread string
	lastID int64
	calls  map[int64]func(response gjson.Result)
	turn   *turn
}

// Start is an agents.Start.
func Start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	m, err := CLI.FindMode(modes, cfg.Mode)
	if err != nil {
		return nil, err
	}
	// Codex takes most of its options only before the subcommand.
	d, err := CLI.Launch(cfg, slices.Concat(cfg.Args, []string{"app-server"}), nil)
	if err != nil {
		return nil, err
	}
	a := &agent{Driver: d, calls: map[int64]func(gjson.Result){}, changes: map[string]change{}}
	a.UseMode(m)
	a.Read(a.handle)
	if err := a.Handshake(ctx, func() error { return a.initialize(presets[m.ID]) }); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *agent) initialize(m mode) error {
	// The experimental calls are those that end a running command.
	_, err := a.call("initialize", object{
		"clientInfo": object{"name": "wireface", "version": "1"}, "capabilities": object{"experimentalApi": true},
	})
	if err != nil {
		return err
	}
	a.Send(object{"method": "initialized"})
	if account, _ := a.call("account/read", object{}); account.Get("requiresOpenaiAuth").Bool() && !account.Get("account").IsObject() {
		return a.Failure(agents.SignedOut, "no account")
	}
	config, err := a.call("config/read", object{"cwd": a.Config.Folder})
	if err != nil {
		return err
	}
	// There is no cwd here, since Codex would record that folder as trusted in the user's config.toml.
	settings := object{"approvalPolicy": m.approval, "approvalsReviewer": "user", "sandbox": m.sandbox}
	if a.Config.Instructions != "" {
		// These replace the user's own.
		settings["developerInstructions"] = strings.TrimSpace(config.Get("config.developer_instructions").Str + "\n\n" + a.Config.Instructions)
	}
	if a.Config.Model != "" {
		settings["model"] = a.Config.Model
	}
	opened, err := a.openThread(settings)
	if err != nil {
		return err
	}
	a.sandbox = json.RawMessage(cmp.Or(opened.Get("sandbox").Raw, "null"))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.thread = opened.Get("thread.id").Str
	return nil
}

func (a *agent) openThread(settings object) (gjson.Result, error) {
	id := a.Config.Resume
	if id == "" {
		return a.call("thread/start", settings)
	}
	resume := object{"threadId": id, "excludeTurns": true, "cwd": a.Config.Folder}
	maps.Copy(resume, settings)
	if opened, err := a.call("thread/resume", resume); err == nil {
		a.SetSession(id)
		return opened, nil
	}
	opened, err := a.call("thread/start", settings)
	if err == nil {
		a.NoticeFreshStart()
	}
	return opened, err
}
