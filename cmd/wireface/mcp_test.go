//go:build linux

package main_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
)

type object = map[string]any

type supervisor struct {
	*mcp.ClientSession
	t testing.TB
}

// supervise starts "wireface mcp": for the user or, given a face, as that face's agent would.
func (d *desk) supervise(face string) supervisor {
	cmd := exec.Command(d.program, "mcp")
	if cmd.Env = d.env; face != "" {
		cmd.Env = append(slices.Clip(d.env), "WIREFACE_AGENT_OF="+d.data.Face(face))
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(d.t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	require.NoError(d.t, err)
	d.t.Cleanup(func() { session.Close() })
	return supervisor{session, d.t}
}

func (s supervisor) try(tool string, arguments object) (text string, failed bool) {
	result, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(s.t, err)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (s supervisor) call(tool string, arguments object) gjson.Result {
	s.t.Helper()
	text, failed := s.try(tool, arguments)
	require.False(s.t, failed, text)
	return gjson.Parse(text)
}

func (s supervisor) refused(tool string, arguments object) string {
	s.t.Helper()
	text, failed := s.try(tool, arguments)
	require.True(s.t, failed, text)
	return text
}

func respond(q msg.Request, response object) object {
	return object{"agentId": q.Face, "requestId": q.ID, "response": response}
}

func TestTheUsersSupervisorPromptsAndAnswers(t *testing.T) {
	d := newDesk(t)
	s := d.supervise("")
	require.Contains(t, s.refused("list_agents", object{}), "no room is running")
	d.demoRoom("atlas")
	require.Equal(t, "atlas", s.call("list_agents", object{}).Get("agents.0.agentId").Str)
	require.Equal(t, "[]", s.call("list_pending_permissions", object{}).Get("permissions").Raw)
	require.Contains(t, s.call("send_prompt", object{"agentId": "atlas", "prompt": "hello"}).Get("replies.0.text").Str, "You said: hello")

	say := d.start(nil, "say", "Ask me for permission.")
	request := d.awaitRequest()
	require.Equal(t, request.ID, s.call("list_pending_permissions", object{}).Get("permissions.0.requestId").Str)
	require.Contains(t, s.refused("respond_to_permission", respond(request, object{"behavior": "maybe"})), "allow")
	require.Contains(t, s.refused("respond_to_permission", respond(request, object{"behavior": "allow", "updatedInput": object{}})), "cannot take other input")
	s.call("respond_to_permission", respond(request, object{"behavior": "allow"}))
	require.Zero(t, say.wait())
	require.Contains(t, say.stdout.String(), "You allowed it")

	require.Equal(t, "auto-accept", s.call("create_agent", object{"provider": "demo", "unattended": true}).Get("mode").Str)
	require.Contains(t, s.refused("create_agent", object{"provider": "demo", "name": "atlas"}), "already a face")
	require.Contains(t, s.refused("create_agent", object{"provider": "demo", "name": "stop"}), "reserved")
	require.Contains(t, s.refused("create_agent", object{"provider": "demo", "cwd": "/no/such/folder"}), "/no/such/folder")
	require.True(t, d.awaitRoster(2)[1].Unattended)
	require.NoError(t, s.Close())
	d.awaitRoster(1)
	require.NoDirExists(t, d.data.Face("demo-2"), "a child leaves no settings behind")
}

func TestARoomsAgentSupervisesOnlyWithinItsOwnPowers(t *testing.T) {
	d := newDesk(t)
	d.demoRoom("atlas", "nova")
	w, s := d.watch(), d.supervise("atlas")
	require.Contains(t, s.refused("send_prompt", object{"agentId": "nova", "prompt": "hello"}), "only a child that it created")

	for face, refusal := range map[string]string{"atlas": "its own request", "nova": "the user's say-so"} {
		say := d.start(nil, "say", "Only "+face+", ask me for permission.")
		request := d.awaitRequest()
		require.Contains(t, s.refused("respond_to_permission", respond(request, object{"behavior": "allow"})), refusal)
		if face == "atlas" {
			d.run("permissions", "deny", face)
		} else {
			s.call("respond_to_permission", respond(request, object{"behavior": "deny"}))
		}
		require.Zero(t, say.wait())
		require.Equal(t, face == "nova", strings.Contains(say.stdout.String(), "(by atlas)"))
	}

	require.Contains(t, s.refused("create_agent", object{"cwd": t.TempDir()}), "only in your own folder")
	require.Contains(t, s.refused("create_agent", object{"provider": "pi"}), "not installed")
	d.run("agent", "mode", "atlas", "read-only")
	require.Equal(t, "read-only", s.call("create_agent", object{"name": "scout"}).Get("mode").Str)
	require.Contains(t, s.call("send_prompt", object{"agentId": "scout", "prompt": "look around"}).Get("replies.0.text").Str, "look around")
	events := w.until(msg.Reported)
	require.Equal(t, 2, count(events, msg.UserSaid), "the errand opened no round")
	require.Contains(t, d.supervise("scout").refused("create_agent", object{}), "cannot create agents")
	require.Contains(t, d.supervise("nova").refused("send_prompt", object{"agentId": "scout", "prompt": "hello"}), "only a child that it created")

	require.Equal(t, "read-only", s.call("create_agent", object{"name": "builder", "unattended": true}).Get("mode").Str)
	request := d.awaitRequest()
	require.Contains(t, s.refused("respond_to_permission", respond(request, object{"behavior": "allow"})), "say-so")
	d.run("permissions", "allow", "builder")
	d.awaitMember("builder", "is unattended once the user allows it", func(m msg.Member) bool { return m.Unattended && m.Parent == "atlas" })
}

func TestRealClaudeCreatesAChildAndGetsItsReply(t *testing.T) {
	d := newDesk(t)
	config, err := json.Marshal(object{"mcpServers": object{"wireface": object{"command": d.program, "args": []string{"mcp"}, "alwaysLoad": true}}})
	require.NoError(t, err)
	model := agenttest.NewMock(t, func(c *agenttest.Call) {
		switch {
		case strings.Contains(c.Prompt, "[Claude]: Count the walruses."):
			c.Say("There are nine.")
		case !c.AfterTool:
			c.Tool("mcp__wireface__create_agent", object{})
		case strings.Contains(c.Result, `"mode"`):
			c.Tool("mcp__wireface__send_prompt", object{"agentId": gjson.Get(c.Result, "agentId").Str, "prompt": "Count the walruses."})
		default:
			c.Say("My child says: " + gjson.Get(c.Result, "replies.0.text").Str)
		}
	})
	env := agenttest.Env(t, "claude", model)
	home := strings.TrimPrefix(env[0], "HOME=")
	agenttest.WriteFile(t, home+"/.claude.json", string(config))
	agenttest.WriteFile(t, home+"/.claude/settings.json", `{"permissions": {"allow": ["mcp__wireface"]}}`)
	d.profile("claude", `{"voice": {"on": false}}`)
	d.face("claude", env)
	require.Contains(t, d.run("say", "Get some help."), "My child says: There are nine.")
	require.Equal(t, "claude", d.awaitRoster(2)[1].Parent)

	d.run("agent", "mode", "claude", "plan")
	d.awaitRoster(1) // it took after the looser mode
}

// BenchmarkMCP times a supervisor's calls in a room of three.
func BenchmarkMCP(b *testing.B) {
	for _, tool := range []string{"list_agents", "send_prompt"} {
		b.Run(tool, func(b *testing.B) {
			d := newDesk(b)
			d.demoRoom(crowd(3)...)
			s, arguments := d.supervise(""), map[string]object{"list_agents": {}, "send_prompt": {"agentId": "face-1", "prompt": "hello"}}[tool]
			measure(b, 50, func() time.Duration { return timed(func() { s.call(tool, arguments) }) })
		})
	}
}
