package provider_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func TestCopilot(t *testing.T) {
	r := newRig(t, "copilot")
	agenttest.WriteFile(t, r.inHome("mine/x.instructions.md"), "Mind the gap.")
	agenttest.WriteFile(t, r.inHome(".copilot/permissions-config.json"),
		`{"locations":{"`+r.cfg.Folder+`":{"tool_approvals":[{"kind":"commands","commandIdentifiers":["touch"]},{"kind":"write"}]}}}`)
	r.cfg.Env = append(r.cfg.Env, "COPILOT_ALLOW_ALL=true", "COPILOT_CUSTOM_INSTRUCTIONS_DIRS="+r.inHome("mine"))
	agenttest.WriteFile(t, r.inHome(".copilot/settings.json"), `{"disableAllHooks":true}`)
	r.cfg.Instructions = "Be brief."
	r.start()
	subagent := func(prompt string) string {
		return `tool task {"description":"Work","name":"n","agent_type":"general-purpose","prompt":"` + prompt + `"}`
	}

	assert.Equal(t, "Done.", r.begin(subagent("run touch x")).allow().reply(), "a subagent asks, and its words are no reply")
	assert.FileExists(t, r.inFolder("x"))
	assert.True(t, strings.Contains(r.sent(), "Mind the gap.") && strings.Contains(r.sent(), "Be brief."))

	assert.Equal(t, outcome{made: true}, r.attempt(r.byEditTool, false), "the user's approvals come along")
	r.requireHeld()

	r.cfg.Args = []string{"--allow-all"}
	r.start().requireHeld()
	r.setScript(obey)
	assert.Equal(t, "Done.", r.beginPrompt(agents.Prompt{Text: subagent("run touch y"), ReadOnly: true}).reply())
	assert.NoFileExists(t, r.inFolder("y"))
	assert.Equal(t, outcome{made: true}, r.attempt(byShell, false))

	r.setScript(func(c *agenttest.Call) { c.Say("Error: it says so.", "Info: and this.") })
	assert.Equal(t, "Error: it says so.Info: and this.", r.begin("hi").reply())
	assert.Empty(t, r.noticed())

	// Without the hook it is not held, but what it asks is declined, and it still gets to answer.
	r.cfg.Args, r.cfg.Env = nil, append(r.cfg.Env, "LOCALAPPDATA="+r.inFolder("x"))
	r.setScript(obey)
	assert.True(t, r.start().Offer().Unheld)
	assert.Equal(t, "On it.\n\nHello there.", r.beginPrompt(agents.Prompt{Text: "run mkdir y", ReadOnly: true}).reply())
	assert.NoDirExists(t, r.inFolder("y"))

	r.without("COPILOT_OFFLINE")
	r.without("COPILOT_PROVIDER_BASE_URL")
	requireFailure(t, r.tryStart(), agents.SignedOut, "copilot login")
}
