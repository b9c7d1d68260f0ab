// Package provider is the list of agents that Wireface can run, by the names that profiles use.
package provider

import (
	"fmt"
	"os"
	"strings"

	"wireface/agents"
	"wireface/agents/acp"
	"wireface/agents/child"
	"wireface/agents/claude"
	"wireface/agents/codex"
	"wireface/agents/opencode"
	"wireface/agents/pi"
)

// All are the providers, in the order in which one is picked for a new face. A provider's name is
// also its program's, except for "acp".
var All = []agents.Provider{
	claude.Provider, codex.Provider, opencode.Provider, acp.Copilot.Provider(), pi.Provider, acp.OhMyPi.Provider(), acp.Any.Provider(),
}

// Lookup returns the provider with this name.
func Lookup(name string) (agents.Provider, error) {
	var names []string
	for _, p := range All {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return agents.Provider{}, fmt.Errorf("there is no agent %.40q: use one of %s", name, strings.Join(names, ", "))
}

// Installed returns the names of the agents that are on PATH.
func Installed() []string {
	var names []string
	for _, p := range All {
		if _, err := child.Find(p.Name, os.Environ()); err == nil && p.Name != acp.Any.Name {
			names = append(names, p.Name)
		}
	}
	return names
}
