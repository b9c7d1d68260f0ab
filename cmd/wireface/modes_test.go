//go:build linux

package main_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
)

func TestProvidersAreListedWithTheirModes(t *testing.T) {
	var providers []struct {
		Provider, Default, Unattended string
		Modes                         []string
	}
	require.NoError(t, json.Unmarshal([]byte(newDesk(t).run("provider", "ls", "--json")), &providers))
	modes := map[string]string{}
	for _, p := range providers {
		require.Subset(t, p.Modes, []string{p.Default, p.Unattended})
		modes[p.Provider] = p.Default + " to " + p.Unattended
	}
	require.Equal(t, map[string]string{
		"claude": "default to bypassPermissions", "codex": "auto to full-access", "opencode": "build to auto-accept",
		"copilot": "agent to allow-all", "pi": "ask to auto-accept", "omp": "ask to full", "acp": "default to auto-accept",
	}, modes)
}

func TestSkippingPermissionsIsConfirmedAndShown(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas")[0]
	require.Equal(t, "ask\n", d.run("agent", "mode", "atlas"))
	require.Contains(t, d.run("agent", "mode", "atlas", "--list"), "ask (current)")
	require.Contains(t, d.refused("agent", "mode", "atlas", "wild"), `no mode "wild"`)
	require.Contains(t, d.refused("agent", "mode", "atlas", "auto-accept"), "--yes")
	require.Contains(t, d.refused("agent", "use", "atlas", "clippy"), `no agent "clippy"`)
	require.False(t, d.roster()[0].Unattended)

	d.run("agent", "mode", "atlas", "auto-accept", "--yes")
	require.Contains(t, d.run("roster"), "PERMISSIONS SKIPPED")
	require.Contains(t, d.run("say", "Ask me for permission."), "I do not ask in this mode")
	atlas.quit()
	atlas = d.face("atlas", nil)
	d.eventually("the next run says so", func() bool { return strings.Contains(atlas.stdout.String(), "Permissions are skipped") })
	require.Equal(t, "ask\n", d.run("agent", "mode", "atlas", "default"))
}

func TestSwitchingBetweenRealAgentsKeepsEachConversation(t *testing.T) {
	d := newDesk(t)
	model := agenttest.NewMock(t, func(c *agenttest.Call) {
		c.Say(map[bool]string{true: "I remember.", false: "That is new."}[strings.Count(c.Body, "the walrus") > 1])
	})
	d.profile("claude", `{"voice": {"on": false}, "backend": {"permission_mode": "plan"}}`)
	d.face("claude", append(agenttest.Env(t, "claude", model), agenttest.Env(t, "codex", model)...))
	ask := func() string { return d.run("say", "What about the walrus?") }
	require.Contains(t, ask(), "That is new.")
	require.Contains(t, d.run("agent", "use", "claude", "codex"), "codex, model default, mode read-only")
	require.Contains(t, ask(), "That is new.")
	require.Contains(t, d.run("agent", "use", "claude", "claude"), "mode plan")
	require.Contains(t, ask(), "I remember.")
	d.run("agent", "new", "claude")
	require.Contains(t, ask(), "That is new.")
	require.Positive(t, d.roster()[0].Usage.Input)
}

func TestThreeAgentsToldToEditOneFileLeaveOneWritersEdit(t *testing.T) {
	d := newDesk(t)
	file := filepath.Join(d.data.Sandbox(), "notes.txt")
	for _, agent := range []string{"opencode", "codex", "claude"} {
		d.profile(agent, `{"voice": {"on": false}, "backend": {"skip_permissions": true}}`)
		if agent == "claude" { // as root, it refuses to skip permissions
			d.profile(agent, `{"voice": {"on": false}, "backend": {"permission_mode": "acceptEdits"}}`)
		}
		d.realFace(agent, func(c *agenttest.Call) {
			if c.AfterTool {
				c.Say("I have tried.")
			} else {
				c.Shell("echo " + agent + " >> " + strings.ReplaceAll(file, " ", `\ `))
			}
		})
	}
	d.run("say", "Add your name to the notes.")
	d.eventually("all work has ended", func() bool { return strings.Count(d.run("roster"), " idle ") == 3 })
	written, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Regexp(t, `^(opencode\n)+$`, string(written), "the earliest joiner writes; the others' answers and comments do not")
}

func TestModelsComeFromTheCatalogTheCacheAndTheAgent(t *testing.T) {
	d := newDesk(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"anthropic": {"models": {"claude-x": {"name": "Claude X", "tool_call": true}}}}`)
	}))
	d.env = append(d.env, "WIREFACE_MODELS_DEV="+server.URL)
	const listing = `(?s)opus.*sonnet.*haiku.*default.*claude-x +Claude X`
	d.run("models", "refresh")
	require.Regexp(t, listing, d.run("models", "ls", "claude"))
	server.Close()
	require.Contains(t, d.refused("models", "refresh"), "cannot download")
	require.Regexp(t, listing, d.run("models", "ls", "claude"))

	t.Run("from the agent", func(t *testing.T) {
		own := newDesk(t)
		own.env = append(own.env, "WIREFACE_MODELS_DEV="+server.URL)
		own.profile("opencode", `{"voice": {"on": false}}`)
		own.realFace("opencode", byRole("Hello.", "", ""))
		require.Contains(t, own.run("models", "ls", "opencode", "--json"), `"id":"mock/mock-2"`)
		own.run("agent", "model", "opencode", "mock/mock-2")
		own.awaitMember("opencode", "has the model", func(m msg.Member) bool { return m.Model == "mock/mock-2" && m.State == msg.Idle })
	})
}
