// Package opencode runs OpenCode as an ACP agent, and adds what ACP leaves out: it makes OpenCode
// ask, and follows its HTTP API for retries and for the requests of subagents.
package opencode

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/acp"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// CLI describes OpenCode.
var CLI = driver.CLI{Title: "OpenCode", Program: "opencode", Install: "npm install -g opencode-ai", SignIn: "opencode auth login"}

// Provider is OpenCode.
var Provider = agents.Provider{Name: "opencode", Title: CLI.Title, Modes: modes, Start: Start}

var modes = agents.Modes{
	{ID: "build", About: "asks before commands and edits", Freedom: agents.Asks},
	{ID: "plan", About: "reads and plans, and asks before commands", Freedom: agents.ReadOnly},
	driver.AutoAccept,
}

// Offer implements agents.Agent.
func (a agent) Offer() agents.Offer { return agents.Offer{Modes: modes} }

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
	instructions, err := writeInstructions(cfg.Instructions)
	if err != nil {
		return nil, CLI.Failure(agents.Other, err.Error())
	}
	a, api, err := launch(cfg, user, instructions)
	if err != nil {
		os.Remove(instructions)
		return nil, err
	}
	a.UseMode(mode)
	primary := ""
	if mode.ID == "plan" {
		primary = mode.ID
	}
	err = a.Handshake(ctx, func() error {
		// The mode is always set, since a resumed session would keep its last one.
		if err := a.Open(cmp.Or(primary, user.Get("default_agent").Str, "build")); err != nil {
			return err
		}
		return api.follow(a)
	})
	if err != nil {
		os.Remove(instructions)
		return nil, err
	}
	return agent{a, instructions}, nil
}

type agent struct {
	*acp.Agent
	instructions string // the path of their file
}

// Close implements agents.Agent.
func (a agent) Close() error {
	defer os.Remove(a.instructions)
	return a.Agent.Close()
}

func launch(cfg agents.Config, user gjson.Result, instructions string) (*acp.Agent, *server, error) {
	config, err := overlay(child.Getenv(cfg.Env, configVariable), user, instructions)
	if err != nil {
		return nil, nil, CLI.Failure(agents.Other, configVariable+": "+err.Error())
	}
	api, args, err := newServer(cfg.Args)
	if err != nil {
		return nil, nil, CLI.Failure(agents.Other, err.Error())
	}
	d, err := CLI.Launch(cfg, args, append(api.env(), configVariable+"="+config))
	if err != nil {
		return nil, nil, err
	}
	return acp.Connect(d), api, nil
}

// writeInstructions returns the path of a temporary file with the text: OpenCode takes them no other way.
func writeInstructions(text string) (string, error) {
	f, err := os.CreateTemp("", "wireface-instructions-*.md")
	if err != nil {
		return "", err
	}
	_, err = f.WriteString(text)
	return f.Name(), errors.Join(err, f.Close())
}
