// Package provider is the list of agents that Wireface can run, by the names that profiles use.
package provider

import (
	"os"

	"wireface/agents"
	"wireface/agents/acp"
	"wireface/agents/child"
	"wireface/agents/claude"
	"wireface/agents/codex"
	"wireface/agents/driver"
	"wireface/agents/opencode"
)

type provider struct {
	name  string
	start agents.Start
	cli   driver.CLI // zero where the profile names the program
}

var providers = []provider{
	{"claude", claude.Start, claude.CLI},
	{"codex", codex.Start, codex.CLI},
	{"opencode", opencode.Start, opencode.CLI},
	{"acp", acp.Start, driver.CLI{}},
}

// Lookup returns the function that starts the named agent.
func Lookup(name string) (agents.Start, bool) {
	p := find(name)
	return p.start, p.start != nil
}

// Title returns the name that a face of this agent gets, or "" if the agent has none.
func Title(name string) string { return find(name).cli.Title }

// Names returns every name that Lookup knows.
func Names() []string {
	var names []string
	for _, p := range providers {
		names = append(names, p.name)
	}
	return names
}

// Installed returns the names of the agents that are on PATH.
func Installed() []string {
	var names []string
	for _, p := range providers {
		if p.cli.Program == "" {
			continue
		}
		if _, err := child.Find(p.cli.Program, os.Environ()); err == nil {
			names = append(names, p.name)
		}
	}
	return names
}

func find(name string) provider {
	for _, p := range providers {
		if p.name == name {
			return p
		}
	}
	return provider{}
}
