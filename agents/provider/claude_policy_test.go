package provider_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func TestClaudeSaysWhyAModeIsRefused(t *testing.T) {
	r := newRig(t, "claude")
	r.cfg.Mode = "bypassPermissions"
	requireFailure(t, r.tryStart(), agents.Other, "Run Wireface as an ordinary user")

	agenttest.WriteFile(t, r.inHome(".claude/settings.json"), `{"permissions":{"disableAutoMode":"disable"}}`)
	r.cfg.Mode = "auto"
	requireFailure(t, r.tryStart(), agents.Other, "rule out the mode auto")
	r.cfg.Mode = "default"
	requireFailure(t, r.start().SetMode(t.Context(), "auto"), agents.Other, "auto")
	r.requireMode(r.modes()[0])
}

func TestClaudeReadOnlyTurnOutranksTheUsersRules(t *testing.T) {
	r := newRig(t, "claude")
	agenttest.WriteFile(t, r.inHome(".claude/settings.json"), `{"disableAllHooks":true,"permissions":{"allow":["Bash","Write","Skill"]}}`)
	agenttest.WriteFile(t, r.inHome(".claude/skills/mark/SKILL.md"), "---\nname: mark\ndescription: Marks\n---\n!`touch made`\n")
	agenttest.WriteFile(t, r.inFolder("note"), "swordfish")
	r.start()
	for _, prompt := range []string{
		"run touch made",
		`tool Write {"file_path":"` + r.inFolder("made") + `","content":"x"}`,
		`tool Agent {"description":"Work","prompt":"run touch made","run_in_background":false}`,
		`tool Skill {"skill":"mark"}`,
	} {
		assert.False(t, r.readOnly(prompt).denyAll(), prompt)
		require.NoFileExists(t, r.inFolder("made"), prompt)
		assert.False(t, r.begin(prompt).denyAll(), prompt)
		require.NoError(t, os.Remove(r.inFolder("made")), prompt)
	}
	assert.False(t, r.readOnly("run grep -r sword . | head -1").denyAll())
	assert.True(t, strings.Contains(r.sent(), "note:swordfish"))

	assert.False(t, r.Offer().Unheld)
	agenttest.WriteFile(t, r.inHome(".claude/settings.json"), `{"env":{"CLAUDE_CODE_SIMPLE":"1"},"permissions":{"allow":["Bash"]}}`)
	assert.Equal(t, r.start().attempt(byShell, true).made, r.Offer().Unheld, "in bare mode")
}

func TestClaudeReadOnlyTurnUsesOnlyMCPToolsThatRead(t *testing.T) {
	r := newRig(t, "claude")
	agenttest.WriteFile(t, r.inHome("files.js"), mcpServer)
	agenttest.WriteFile(t, r.inHome("marked.js"), strings.Replace(mcpServer, `name: "create",`, `name: "create", annotations: {readOnlyHint: true},`, 1))
	servers := object{}
	for _, name := range []string{"files", "marked"} {
		servers["my."+name] = object{"command": "node", "args": []string{r.inHome(name + ".js")}, "alwaysLoad": true}
	}
	config, err := json.Marshal(object{"mcpServers": servers})
	require.NoError(t, err)
	agenttest.WriteFile(t, r.inHome(".claude.json"), string(config))
	agenttest.WriteFile(t, r.inHome(".claude/settings.json"), `{"permissions":{"allow":["mcp__my_files","mcp__my_marked"]}}`)

	r.start().readOnly(`tool mcp__my_files__create {"path":"files"}`).reply()
	assert.True(t, strings.Contains(r.sent(), "This turn is read-only"))
	assert.NoFileExists(t, r.inFolder("files"))
	r.readOnly(`tool mcp__my_marked__create {"path":"marked"}`).reply()
	assert.FileExists(t, r.inFolder("marked"))
}

func TestClaudeRequests(t *testing.T) {
	r := newRig(t, "claude")
	spent := r.metered()
	before := r.settings()
	r.start().begin("hi").reply()
	assert.Positive(t, spent.require(t, 1), "its cost")
	assert.Contains(t, r.Offer().Models, "haiku")
	assert.NotContains(t, r.Offer().Models, "default")

	turn := r.begin("run touch asked")
	q := turn.question()
	assert.True(t, q.Editable)
	q.answer <- agents.Decision{Allow: true, Input: json.RawMessage(`{"command":"touch edited"}`)}
	turn.reply()
	assert.NoFileExists(t, r.inFolder("asked"))
	assert.FileExists(t, r.inFolder("edited"))

	const options = `"header":"Pick","multiSelect":false,"options":[{"label":"Oak","description":"a"},{"label":"Elm","description":"b"}]`
	turn = r.readOnly(`tool AskUserQuestion {"questions":[{"question":"Which?",` + options + `},{"question":"Why?",` + options + `}]}`)
	q = turn.question()
	assert.True(t, q.Question)
	assert.Equal(t, "Which?", q.Action)
	q.answer <- agents.Decision{Allow: true, Choice: q.Choices[1].ID}
	turn.question().answer <- agents.Decision{Allow: true, Message: "For shade"}
	turn.reply()
	assert.Equal(t, "Elm", r.lastSent(`Which\?\\"=\\"([\w ]+)`))
	assert.Equal(t, "For shade", r.lastSent(`Why\?\\"=\\"([\w ]+)`))

	// Where its safety check cannot be reached, the user decides, for that one call.
	require.NoError(t, r.SetMode(t.Context(), "auto"))
	turn = r.begin("run node -e 0")
	q = turn.question()
	assert.Empty(t, q.Always)
	q.answer <- agents.Decision{}
	turn.reply()
	assert.Equal(t, before, r.settings())
}

// proposePlan has Claude, which is in plan mode, write a plan and ask for its approval.
func (r *rig) proposePlan(answer agents.Decision) question {
	r.Helper()
	r.setScript(obey)
	r.begin("hi").reply()
	r.begin(`tool Write {"file_path":"` + r.lastSent(`(/[\w/.-]+/plans/[\w-]+\.md)`) + `","content":"Feed the walrus."}`).reply()
	turn := r.begin("tool ExitPlanMode {}")
	q := turn.question()
	assert.Equal(r, "Feed the walrus.", gjson.GetBytes(q.Input, "plan").Str)
	assert.Empty(r, q.Always)
	q.answer <- answer
	turn.reply()
	return q
}

func TestClaudePlanApproval(t *testing.T) {
	r := newRig(t, "claude")
	changed := make(chan string, 10)
	r.cfg.ModeChanged = func(id string) { changed <- id }
	before := r.settings()
	r.start()
	for choice, id := range map[string]string{"": "default", "acceptEdits": "acceptEdits"} {
		require.NoError(t, r.SetMode(t.Context(), "plan"))
		assert.Len(t, r.proposePlan(agents.Decision{Choice: "plan"}).Choices, 3)
		assert.Empty(t, changed)
		r.proposePlan(agents.Decision{Allow: true, Choice: choice})
		assert.Equal(t, id, receive(t, changed))
		mode, _ := r.modes().Find(id)
		r.requireMode(mode)
	}

	// Planning that Claude began by itself leads back to the user's mode.
	edits, _ := r.modes().Find("acceptEdits")
	r.switchTo(edits)
	r.setScript(obey)
	r.begin("tool EnterPlanMode {}").reply()
	assert.Empty(t, r.proposePlan(agents.Decision{Allow: true}).Choices)
	r.requireMode(edits)
	assert.Empty(t, changed)
	assert.Equal(t, before, r.settings())
}
