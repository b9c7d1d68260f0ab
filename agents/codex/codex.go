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
	"sync/atomic"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// CLI describes Codex.
var CLI = driver.CLI{Title: "Codex", Program: "codex", Install: "npm install -g @openai/codex", SignIn: "codex login"}

// Provider is Codex.
var Provider = agents.Provider{Name: "codex", Title: CLI.Title, Modes: modes, Start: Start}

type object = map[string]any

type agent struct {
	*driver.Driver
	calls driver.Calls
	// sandbox is the kind that the thread was opened with, and policy is that kind as Codex filled
	// it in from the user's configuration.
	sandbox string
	policy  json.RawMessage
	// delegated tells that it has started a subagent.
	delegated atomic.Bool
	held bool

	// These belong to the goroutine that reads the output.
	changes map[string]change        // the file changes in progress, by item
	totals  map[string]*agents.Usage // by thread; nil for one that has begun a turn and reported none

	mu     sync.Mutex // guards the rest
	thread string
	turn   *turn
	models []string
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
	a := &agent{Driver: d, changes: map[string]change{}, totals: map[string]*agents.Usage{}}
	a.UseMode(m)
	a.Read(a.handle)
	if err := a.Handshake(ctx, func() error { return a.initialize(presets[m.ID]) }); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *agent) initialize(p preset) error {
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
	var fallbacks []string
	for _, name := range config.Get("config.project_doc_fallback_filenames").Array() {
		fallbacks = append(fallbacks, name.Str)
	}
	driver.EnsureAgentsFile(a.Config, fallbacks...)
	// There is no cwd here, since Codex would record that folder as trusted in the user's config.toml.
	settings := object{"approvalPolicy": p.approval, "approvalsReviewer": p.reviewer, "sandbox": p.sandbox}
	if a.Config.Instructions != "" {
		// These replace the user's own.
		settings["developerInstructions"] = strings.TrimSpace(config.Get("config.developer_instructions").Str + "\n\n" + a.Config.Instructions)
	}
	settings["config"] = object{"permissions.wireface-read-only": object{"extends": ":read-only", "filesystem": object{"/wireface-unreadable": "deny"}}}
	if a.Config.Model != "" {
		settings["model"] = a.Config.Model
	}
	opened, err := a.openThread(settings)
	if err != nil {
		return err
	}
	a.sandbox, a.policy = p.sandbox, json.RawMessage(cmp.Or(opened.Get("sandbox").Raw, "null"))
	go a.listModels()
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

// listModels runs beside the first turn, since Codex may fetch the list. Without it, none is offered.
func (a *agent) listModels() {
	list, _ := a.call("model/list", object{})
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, name := range list.Get("data.#.model").Array() {
		a.models = append(a.models, name.Str)
	}
}
