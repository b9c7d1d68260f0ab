// Package codex runs Codex over the protocol of its app-server.
package codex

import (
	"context"
	"slices"
	"sync"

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
	// opened is the sandbox that the thread began in: the type of its policy, and the settings that
	// select it with all that the user has configured for it.
	opened struct {
		policy   string
		settings object
	}
	sealable bool // read-only turns can use sealProfile
	unheld   bool // they cannot, and the user has rules
	held     bool // the thread is set for a read-only turn; this belongs to Prompt

	// These belong to the goroutine that reads the output.
	changes map[string]change        // the file changes in progress, by item
	totals  map[string]*agents.Usage // by thread; nil for one that has begun a turn and reported none

	mu        sync.Mutex // guards the rest
	thread    string
	turn      *turn
	subagents map[string]subagent // by thread
	models    []string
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
	a := &agent{Driver: d, changes: map[string]change{}, totals: map[string]*agents.Usage{}, subagents: map[string]subagent{}}
	a.UseMode(m)
	a.Read(a.handle)
	if err := a.Handshake(ctx, func() error { return a.initialize(presets[m.ID]) }); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *agent) initialize(p preset) error {
	// The experimental calls are those that end a running command and change a thread's settings.
	about, err := a.call("initialize", object{
		"clientInfo": object{"name": "wireface", "version": "1"}, "capabilities": object{"experimentalApi": true},
	})
	if err != nil {
		return err
	}
	a.Send(object{"method": "initialized"})
	if account, _ := a.call("account/read", object{}); account.Get("requiresOpenaiAuth").Bool() && !account.Get("account").IsObject() {
		return a.Failure(agents.SignedOut, "no account")
	}
	read, err := a.call("config/read", object{"cwd": a.Config.Folder})
	if err != nil {
		return err
	}
	config := read.Get("config")
	var fallbacks []string
	for _, name := range config.Get("project_doc_fallback_filenames").Array() {
		fallbacks = append(fallbacks, name.Str)
	}
	driver.EnsureAgentsFile(a.Config, fallbacks...)
	if err := a.open(p, config, a.planSeal(about.Get("codexHome").Str, config)); err != nil {
		return err
	}
	go a.listModels()
	return nil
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
