// Package acp runs any agent that speaks the Agent Client Protocol.
package acp

import (
	"context"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"wireface/agents"
	"wireface/agents/driver"
)

var cli = driver.CLI{Title: "The agent"}

// Provider is any ACP agent, named by backend.options.cli_path.
var Provider = agents.Provider{Name: "acp", Modes: modes, Start: Start}

var modes = agents.Modes{{ID: "default", About: "the mode that the agent starts in", Freedom: agents.Asks}, driver.DeclineAll, driver.AutoAccept}

// Offer implements agents.Agent.
func (a *Agent) Offer() agents.Offer { return agents.Offer{Modes: modes} }

// Agent is a connection to an ACP agent. It implements agents.Agent once Open has succeeded.
type Agent struct {
	*driver.Driver
	conn      *sdk.Connection
	resumable bool

	mu    sync.Mutex // guards the rest
	id    sdk.SessionId
	tools map[string]toolCall // those of this turn that have not ended
}

// Start is an agents.Start for the program that cfg.Path names. It runs in the mode that it starts in.
func Start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	mode, err := cli.FindMode(modes, cfg.Mode)
	if err != nil {
		return nil, err
	}
	if cfg.Path == "" {
		return nil, driver.Failf(agents.Missing, "An ACP agent needs its executable in backend.options.cli_path.")
	}
	d, err := cli.Launch(cfg, cfg.Args, nil)
	if err != nil {
		return nil, err
	}
	a := Connect(d)
	a.UseMode(mode)
	if err := a.Handshake(ctx, func() error { return a.Open("") }); err != nil {
		return nil, err
	}
	if cfg.Instructions != "" {
		a.Tell(cfg.Instructions)
	}
	return a, nil
}
