// Package acp runs any agent that speaks the Agent Client Protocol. What differs between them is a Row.
package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"wireface/agents"
	"wireface/agents/driver"
)

// Row describes one kind of ACP agent.
type Row struct {
	Name string
	CLI  driver.CLI
	// Args start it as an ACP agent. Those of its mode follow, and then the user's.
	Args []string
	// Modes has the default first and the unattended one last.
	Modes []Mode
	// Reported adds the modes that the agent reports, and follows it when it changes its mode.
	Reported bool
	// Prepare, if set, is called before each run.
	Prepare func(cfg agents.Config) Setup
	// RejectEndsTurn tells that its model gets no word after a refusal.
	RejectEndsTurn bool
	// Tokens says how the answer to a prompt counts them.
	Tokens Counting
	// Meta asks for extensions of the protocol.
	Meta map[string]json.RawMessage
	// Replies, if set, picks the reply out of the text that it sends.
	Replies func(a *Agent, text string) bool
}

// Setup is what has been arranged for one run.
type Setup struct {
	// Args and Env are added to the command line and the environment.
	Args, Env []string
	// Instructed tells that the agent has the instructions. Otherwise they precede the first prompt.
	Instructed bool
	// Held tells that it is known to change no file in a read-only turn.
	Held bool
	// Flag, if set, is the path of a file that is to exist during read-only turns.
	Flag string
}

// Provider returns the row as a provider.
func (r Row) Provider() agents.Provider {
	p := agents.Provider{Name: r.Name, Modes: plainModes(r.Modes), MoreModes: r.Reported, Start: r.start}
	if r.CLI.Program != "" {
		p.Title = r.CLI.Title
	}
	return p
}

// Agent is a connection to an ACP agent. It implements agents.Agent once Open has succeeded.
type Agent struct {
	*driver.Driver
	row       Row
	setup     Setup
	conn      *sdk.Connection
	resumable bool
	models    []string

	choosing sync.Mutex // held while the session's settings are changed; taken before mu

	mu       sync.Mutex // guards the rest
	id       sdk.SessionId
	modes    []Mode
	mode     Mode
	settings settings
	meter    meter
	turn     turn
}

func (r Row) start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	mode, err := r.Find(cfg.Mode)
	if err != nil && !r.Reported {
		return nil, err
	}
	if cmp.Or(cfg.Path, r.CLI.Program) == "" {
		return nil, driver.Failf(agents.Missing, "An ACP agent needs its executable in backend.options.cli_path.")
	}
	var setup Setup
	if r.Prepare != nil {
		setup = r.Prepare(cfg)
	}
	d, err := r.CLI.Launch(cfg, slices.Concat(r.Args, setup.Args, mode.Args, cfg.Args), setup.Env)
	if err != nil {
		return nil, err
	}
	a := r.Connect(d, setup)
	if err := a.Handshake(ctx, a.Open); err != nil {
		return nil, err
	}
	return a, nil
}

// Offer implements agents.Agent.
func (a *Agent) Offer() agents.Offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return agents.Offer{Modes: plainModes(a.modes), Models: a.models, Unheld: !a.setup.Held}
}
