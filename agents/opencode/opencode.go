// Package opencode runs OpenCode as an ACP agent, and adds what ACP leaves out: it makes OpenCode
// ask, and uses its HTTP API for read-only turns, retries, usage, questions and the requests of subagents.
package opencode

import (
	"cmp"
	"context"

	"wireface/agents"
	"wireface/agents/acp"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// CLI describes OpenCode.
var CLI = driver.CLI{Title: "OpenCode", Program: "opencode", Install: "npm install -g opencode-ai", SignIn: "opencode auth login"}

// Provider is OpenCode.
var Provider = agents.Provider{Name: "opencode", Title: CLI.Title, Modes: modes, Start: Start}

var modes = row("").Provider().Modes

var (
	build = agents.Mode{ID: "build", About: "asks before commands and edits", Freedom: agents.Asks}
	plan  = agents.Mode{ID: "plan", About: "reads and plans, and asks before commands", Freedom: agents.ReadOnly}
	own   = agents.Mode{ID: "own", About: "only its own configuration decides", Freedom: agents.Unasked}
)

// row describes OpenCode for a user whose default agent, in OpenCode's sense of the word, is primary.
func row(primary string) acp.Row {
	primary = cmp.Or(primary, build.ID)
	return acp.Row{
		CLI: CLI,
		Modes: []acp.Mode{
			{Mode: build, Session: primary}, {Mode: plan, Session: plan.ID}, {Mode: own, Session: primary}, {Mode: driver.AutoAccept, Session: primary},
		},
		RejectEndsTurn: true,
		// Over ACP it reports only a turn's last model call, and none of a subagent.
		Tokens: acp.Elsewhere,
	}
}

type agent struct {
	*acp.Agent
	api *server
	// locked tells that the session may carry the rules of a read-only turn.
	locked bool
}

// Start is an agents.Start.
func Start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	mode, err := CLI.FindMode(modes, cfg.Mode)
	if err != nil {
		return nil, err
	}
	if len(cfg.Args) == 0 {
		cfg.Args = []string{"acp"}
	}
	user, err := readConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	driver.EnsureAgentsFile(cfg)
	instructions := acp.InstructionsFile(cfg)
	config, err := overlay(child.Getenv(cfg.Env, configVariable), user, mode != own, instructions)
	if err != nil {
		return nil, CLI.Failure(agents.Other, configVariable+": "+err.Error())
	}
	api, args, err := newServer(cfg.Args)
	if err != nil {
		return nil, CLI.Failure(agents.Other, err.Error())
	}
	d, err := CLI.Launch(cfg, args, append(api.env(), configVariable+"="+config, "OPENCODE_ENABLE_QUESTION_TOOL=1"))
	if err != nil {
		return nil, err
	}
	a := &agent{Agent: row(user.Get("default_agent").Str).Connect(d, acp.Setup{Instructed: instructions != "", Held: true}), api: api}
	if err := a.Handshake(ctx, a.open); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *agent) open() error {
	if err := a.Open(); err != nil {
		return err
	}
	if err := a.findLock(); err != nil {
		return err
	}
	return a.follow()
}

// SetMode implements agents.Agent. OpenCode reads its configuration once, and a turn keeps the agent
// that it began with.
func (a *agent) SetMode(ctx context.Context, id string) error {
	mode, err := CLI.FindMode(Provider.Modes, id)
	if err != nil {
		return err
	}
	if old := a.Mode(); mode != old && (mode == own || old == own || mode == plan && a.Working()) {
		return agents.ErrRestart
	}
	return a.Agent.SetMode(ctx, id)
}
