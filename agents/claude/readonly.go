package claude

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents/driver"
)

// hooks have Claude call us before every tool, and before every command in a skill's text. They
// come before its mode and the user's allow rules, and cover subagents.
var hooks = object{"PreToolUse": matchAll, "PreSkillShellCommand": matchAll}

var matchAll = []object{{"hookCallbackIds": []string{"read-only"}, "onFailure": "block"}}

// skipsHooks reports whether the user has put Claude in its bare mode, which runs none of ours.
func (a *agent) skipsHooks() bool {
	listing, _ := a.control(context.Background(), object{"subtype": "get_hooks_listing"}) // older versions do not tell
	return listing.Get("bareMode").Exists()
}

// hook holds a read-only turn. It never allows: what it does not deny goes on to Claude's own checks.
func (a *agent) hook(call gjson.Result, cut bool) object {
	tool := call.Get("tool_name").Str
	if !a.ReadOnly() || !cut && (a.reads(tool, call.Get("tool_input")) || a.learnMCPReaders(tool)) {
		return object{}
	}
	reason := driver.ReadOnlyReason
	if tool == "Bash" {
		reason += " Plain ls, cat, head, grep, find, git diff and the like still run, without redirections or expansions."
	}
	return object{"hookSpecificOutput": object{
		"hookEventName": call.Get("hook_event_name").Str, "permissionDecision": "deny", "permissionDecisionReason": reason,
	}}
}

// readers are Claude's tools that change none of the user's files.
var readers = []string{
	"AskUserQuestion", "CronList", "Glob", "Grep", "LSP", "ListAgents", "ListMcpResourcesTool", "Read", "ReadMcpResourceDirTool",
	"ReadMcpResourceTool", "ReadNotifications", "ReportFindings", "SendUserMessage", "Skill", "SubagentHandback", "TaskCreate", "TaskGet",
	"TaskList", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers", "WebFetch", "WebSearch",
}

func (a *agent) reads(tool string, input gjson.Result) bool {
	switch tool {
	case "Bash":
		return onlyReads(input.Get("command").Str)
	case "Agent":
		return !input.Get("isolation").Exists() // its tools are checked in turn, but a worktree is new files
	}
	_, marked := a.mcpReaders.Load(tool)
	return marked || slices.Contains(readers, tool)
}

const mcpPrefix = "mcp__"

// unsafeInName matches what Claude replaces in the name of an MCP server or tool.
var unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// learnMCPReaders notes the MCP tools that their servers mark as read-only, and reports whether this is one.
func (a *agent) learnMCPReaders(tool string) bool {
	if !strings.HasPrefix(tool, mcpPrefix) {
		return false
	}
	status, _ := a.control(context.Background(), object{"subtype": "mcp_status"}) // without it, none is marked
	for _, server := range status.Get("mcpServers").Array() {
		for _, name := range server.Get("tools.#(annotations.readOnly==true)#.name").Array() {
			a.mcpReaders.Store(unsafeInName.ReplaceAllString(mcpPrefix+server.Get("name").Str+"__"+name.Str, "_"), true)
		}
	}
	_, marked := a.mcpReaders.Load(tool)
	return marked
}
