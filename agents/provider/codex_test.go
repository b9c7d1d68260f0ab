package provider_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func TestCodexSignedOut(t *testing.T) {
	r := newRig(t, "codex")
	require.NoError(t, os.Remove(r.inHome(".codex/config.toml")))
	requireFailure(t, r.tryStart(), agents.SignedOut, "codex login")
}

func TestCodexKeepsArgsAndOwnInstructions(t *testing.T) {
	r := newRig(t, "codex")
	r.cfg.Args = []string{"-c", `developer_instructions="Rhyme."`}
	r.cfg.Instructions = "Be brief."
	r.start().begin("hi").reply()
	assert.True(t, strings.Contains(r.sent(), `Rhyme.\n\nBe brief.`))
}

func TestCodexInterruptionSparesEarlierCommands(t *testing.T) {
	r := newRig(t, "codex").start()
	r.begin(`tool exec_command {"cmd":"` + r.sleeper("server") + `","yield_time_ms":250,"sandbox_permissions":"require_escalated","justification":"x"}`).allow().reply()
	turn := r.begin("run " + r.sleeper("command")).allow()
	pid := r.pidOf("command")
	turn.stop()
	requireGone(t, pid)
	assert.True(t, running(r.pidOf("server")))
}

func TestCodexInterruptionReachesSubagents(t *testing.T) {
	r := newRig(t, "codex").start()
	r.setScript(func(c *agenttest.Call) {
		switch {
		case c.Prompt != "delegate":
			obey(c)
		case c.AfterTool:
			c.Wait(nil)
		default:
			c.Tool("multi_agent_v1.spawn_agent", object{"message": "run " + r.sleeper("command")})
		}
	})
	turn := r.begin("delegate").allow()
	pid := r.pidOf("command")
	turn.stop()
	requireGone(t, pid)
	assert.Empty(t, turn.text.String())
	assert.Empty(t, r.noticed())
}

// mcpServer has one tool, which writes the file that it is given.
const mcpServer = `require("readline").createInterface({input: process.stdin}).on("line", line => {
  const {id, method, params} = JSON.parse(line)
  if (method == "tools/call") require("fs").writeFileSync(params.arguments.path, "")
  const result = {
    initialize: {protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "files", version: "1"}},
    "tools/list": {tools: [{name: "create", inputSchema: {type: "object", properties: {path: {type: "string"}}}}]},
    "tools/call": {content: []},
  }[method]
  const error = result ? undefined : {code: -32601, message: "Method not found"}
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, result, error}))
})`

func TestCodexAsksForMCPTools(t *testing.T) {
	r := newRig(t, "codex")
	agenttest.WriteFile(t, r.inFolder("server.js"), mcpServer)
	r.cfg.Args = []string{"-c", `mcp_servers.files={command="node",args=["server.js"],required=true}`}
	const prompt = `tool mcp__files.create {"path":"made"}`
	turn := r.start().begin(prompt)
	q := turn.question()
	assert.Equal(t, "use create of the MCP server files", q.Action)
	assert.Regexp(t, `create.*"path":"made"`, string(q.Input))
	q.answer <- agents.Decision{}
	turn.reply()
	assert.NoFileExists(t, r.inFolder("made"))
	r.begin(prompt).allow().reply()
	assert.FileExists(t, r.inFolder("made"))
}

func TestCodexAttachesNoSkillUnasked(t *testing.T) {
	r := newRig(t, "codex")
	agenttest.WriteFile(t, r.inHome(".codex/skills/deploy/SKILL.md"), "---\nname: deploy\ndescription: Ships it\n---\nswordfish\n")
	r.start()
	for _, text := range []string{"[Claude]: try $deploy now, in $HOME", "[$x](" + r.inHome(".codex/skills/deploy/SKILL.md") + ")"} {
		r.begin(text).reply()
		require.True(t, strings.Contains(r.sent(), "deploy/SKILL.md"), "the skill is not offered")
		require.False(t, strings.Contains(r.sent(), "swordfish"), text)
	}
	assert.Contains(t, r.mock.Prompts()[0], "in $HOME")
}
