// Package pi runs Pi over its RPC protocol.
//
// Pi has no modes and never asks. So it runs with an extension of ours, the gate, which holds every
// tool call that could change something until this package has settled it. The mode is kept on this
// side, and Pi's own settings are never written.
package pi

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// CLI describes Pi, which signs in only from its own prompt.
var CLI = driver.CLI{Title: "Pi", Program: "pi", Install: "npm install -g @mariozechner/pi-coding-agent", SignIn: "pi`, then `/login"}

// Provider is Pi.
var Provider = agents.Provider{Name: "pi", Title: CLI.Title, Modes: modes, Start: Start}

var (
	own   = agents.Mode{ID: "own", About: "never asks, like Pi on its own", Freedom: agents.Unasked}
	modes = agents.Modes{
		{ID: "ask", About: "asks before commands, edits and its extensions' tools", Freedom: agents.Asks},
		driver.DeclineAll, own, driver.AutoAccept,
	}
)

type object = map[string]any

type agent struct {
	*driver.Driver
	key     string      // marks what the gate says
	gated   atomic.Bool // the gate has said that it is loaded
	models  []string
	calls   driver.Calls
	changed chan struct{} // work has changed

	// These belong to the goroutine that reads the output.
	conversation string // its id, unless Pi does not save it
	messages     int    // how many have begun

	mu   sync.Mutex // guards work
	work work
}

// sessionID matches what is safe to resume. Pi would take a path too, and overwrite that file.
var sessionID = regexp.MustCompile(`^[0-9a-f-]{36}$`)

// Start is an agents.Start.
func Start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	// Pi exits when it cannot resume.
	if sessionID.MatchString(cfg.Resume) {
		if a, err := launch(ctx, cfg, "--session", cfg.Resume); err == nil {
			a.SetSession(cfg.Resume)
			return a, nil
		}
	}
	a, err := launch(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if cfg.Resume != "" {
		a.NoticeFreshStart()
	}
	return a, nil
}

func launch(ctx context.Context, cfg agents.Config, args ...string) (*agent, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	mode, err := CLI.FindMode(modes, cfg.Mode)
	if err != nil {
		return nil, err
	}
	a := &agent{key: rand.Text(), changed: make(chan struct{}, 1)}
	gate, err := writeGate(a.key, cfg.Instructions)
	if err != nil {
		return nil, driver.Failf(agents.Other, "Pi was not started, because the extension that makes it ask could not be written: %v.", err)
	}
	defer os.RemoveAll(filepath.Dir(gate))
	if cfg.Model != "" {
		args = append(args, "--model", cfg.Model)
	}
	// Extensions among the user's arguments come before the gate, which so sees what they rewrite.
	if a.Driver, err = CLI.Launch(cfg, slices.Concat(cfg.Args, []string{"--extension", gate, "--mode", "rpc"}, args), nil); err != nil {
		return nil, err
	}
	a.UseMode(mode)
	a.Read(a.handle)
	return a, a.Handshake(ctx, a.greet)
}

func (a *agent) greet() error {
	list, err := a.query("get_available_models")
	if err != nil {
		return err
	}
	if !a.gated.Load() {
		return driver.Failf(agents.Other, "Pi was stopped, because it did not load the extension that makes it ask. Check backend.options.cli_args.")
	}
	for _, model := range list.Get("models").Array() {
		a.models = append(a.models, model.Get("provider").Str+"/"+model.Get("id").Str)
	}
	return nil
}

// query sends a command that takes no arguments, and returns its data.
func (a *agent) query(command string) (gjson.Result, error) {
	answer, err := a.calls.Make(context.Background(), a.Driver, func(id int64) any { return object{"id": strconv.FormatInt(id, 10), "type": command} }, nil)
	if err == nil {
		err = a.refusal(answer)
	}
	return answer.Get("data"), err
}

// Offer implements agents.Agent.
func (a *agent) Offer() agents.Offer { return agents.Offer{Modes: modes, Models: a.models} }

// SetMode implements agents.Agent. It holds from the next tool call on.
func (a *agent) SetMode(_ context.Context, id string) error {
	mode, err := CLI.FindMode(modes, id)
	if err == nil {
		a.UseMode(mode)
	}
	return err
}
