package acp

import (
	"wireface/agents"
	"wireface/agents/driver"
)

// Any is any ACP agent, named by backend.options.cli_path.
var Any = Row{
	Name: "acp",
	CLI:  driver.CLI{Title: "The agent"},
	Modes: []Mode{
		{Mode: agents.Mode{ID: agents.DefaultMode, About: "the mode that the agent starts in", Freedom: agents.Asks}},
		{Mode: driver.DeclineAll},
		{Mode: driver.AutoAccept},
	},
	Reported: true,
}

const sessionModes = "https://agentclientprotocol.com/protocol/session-modes#"

// Copilot is GitHub's Copilot CLI.
var Copilot = Row{
	Name: "copilot",
	CLI:  driver.CLI{Title: "Copilot", Program: "copilot", Install: "npm install -g @github/copilot", SignIn: "copilot login"},
	Args: []string{"--acp"},
	Modes: []Mode{{
		Mode:    agents.Mode{ID: "agent", About: "asks before commands and edits", Freedom: agents.Asks},
		Session: sessionModes + "agent", Options: map[string]string{"allow_all": "off"},
	}, {
		Mode:    agents.Mode{ID: "plan", About: "reads and plans, and asks before commands", Freedom: agents.ReadOnly},
		Session: sessionModes + "plan", Options: map[string]string{"allow_all": "off"},
	}, {
		Mode:    agents.Mode{ID: "allow-all", About: "uses any tool, path and address unasked", Freedom: agents.Unasked},
		Session: sessionModes + "agent", Options: map[string]string{"allow_all": "on"},
	}},
	Prepare:        prepareCopilot,
	RejectEndsTurn: true,
	Tokens:         PerRun,
	Meta:           copilotEvents,
	Replies:        (*Agent).copilotReplies,
}

var ompAsks = []string{"--approval-mode", "always-ask"}

// OhMyPi is Oh My Pi. Its user's allow rules outrank every mode, so it is never known to be held.
var OhMyPi = Row{
	Name: "omp",
	CLI:  driver.CLI{Title: "Oh My Pi", Program: "omp", Install: "bun install -g @oh-my-pi/pi-coding-agent"},
	Args: []string{"acp"},
	Modes: []Mode{
		{Mode: agents.Mode{ID: "ask", About: "asks before commands and edits", Freedom: agents.Asks}, Args: ompAsks},
		{Mode: driver.DeclineAll, Args: ompAsks},
		{Mode: agents.Mode{ID: "write", About: "edits unasked, and asks before commands", Freedom: agents.Edits}, Args: []string{"--approval-mode", "write"}},
		// In its own "yolo" there would be no request to decline in a read-only turn.
		{Mode: agents.Mode{ID: "full", About: "runs commands and edits unasked", Freedom: agents.Unasked}, Args: ompAsks, Accept: true},
	},
}
