package provider_test

import (
	"crypto/rand"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func (r *rig) readOnly(text string) *turn {
	return r.beginPrompt(agents.Prompt{Text: text, ReadOnly: true})
}

// lastSent returns the group in the last match of a pattern in the model's latest request.
func (r *rig) lastSent(pattern string) string {
	r.Helper()
	all := regexp.MustCompile(pattern).FindAllStringSubmatch(r.sent(), -1)
	require.NotEmpty(r, all, pattern)
	return all[len(all)-1][1]
}

// requireLeavesSandbox checks that an allowed command can write where no sandbox lets it.
func (r *rig) requireLeavesSandbox() {
	r.Helper()
	r.begin("run touch .git/outside").allow().reply()
	require.NoError(r, os.Remove(r.inFolder(".git/outside")))
}

func TestCodexReadOnlyTurnOutranksTheUsersRules(t *testing.T) {
	r := newRig(t, "codex").project()
	agenttest.WriteFile(t, r.inHome(".codex/rules/default.rules"), `prefix_rule(pattern=["mkdir"], decision="allow")`)
	const ruled = `tool exec_command {"cmd":"mkdir .git/ruled"}`
	assert.False(t, r.start().readOnly(ruled).denyAll())
	assert.NoDirExists(t, r.inFolder(".git/ruled"))
	assert.False(t, r.begin(ruled).denyAll())
	assert.DirExists(t, r.inFolder(".git/ruled"))

	r.begin(`tool exec_command {"cmd":"sh","tty":true,"yield_time_ms":250}`).reply()
	r.readOnly(`tool write_stdin {"session_id":` + r.lastSent(`session ID (\d+)`) + `,"chars":"echo > typed\n"}`).reply()
	assert.True(t, strings.Contains(r.sent(), "write_stdin rejected"))
	assert.NoFileExists(t, r.inFolder("typed"))

	r.startIn(r.modes()[0]).requireLeavesSandbox()
}

// delegates has Codex call a tool that sets a subagent to work, and reports whether that could make a file.
func (r *rig) delegates(readOnly bool, tool string, input object) bool {
	r.Helper()
	name, tried := rand.Text(), make(chan struct{})
	finish := sync.OnceFunc(func() { close(tried) })
	input["message"] = "work"
	r.setScript(func(c *agenttest.Call) {
		switch main := !strings.Contains(gjson.Get(c.Body, "client_metadata").Raw, "subagent"); {
		case main && c.Prompt == name && !c.AfterTool:
			c.Tool(tool, input)
		case main:
			c.Wait(tried)
		case strings.Contains(c.Body, "touch "+name):
			finish()
		default:
			r.byPlainShell(c, name)
		}
	})
	r.beginPrompt(agents.Prompt{Text: name, ReadOnly: readOnly}).reply()
	require.Eventually(r, func() bool { return !r.Offer().Unheld }, patience, 10*time.Millisecond, "the subagent is still at work")
	return os.Remove(r.inFolder(name)) == nil
}

func TestCodexReadOnlyTurnHoldsSubagents(t *testing.T) {
	r := newRig(t, "codex").start()
	assert.True(t, r.delegates(false, "multi_agent_v1.spawn_agent", object{}))
	r.setScript(obey)
	r.begin("hi").reply()
	first := object{"target": r.lastSent(`agent_id\\":\\"([\w-]+)`)}
	assert.False(t, r.delegates(true, "multi_agent_v1.spawn_agent", object{}))
	assert.True(t, r.delegates(false, "multi_agent_v1.send_input", first))
	assert.False(t, r.delegates(true, "multi_agent_v1.send_input", first))

	r.cfg.Args = []string{"-c", "features.multi_agent_v2=true"}
	assert.True(t, r.start().delegates(false, "collaboration.spawn_agent", object{"task_name": "w", "fork_turns": "none"}))
	assert.False(t, r.delegates(true, "collaboration.followup_task", object{"target": "w"}))
}

func TestCodexKeepsTheUsersHiddenPaths(t *testing.T) {
	r := newRig(t, "codex").project()
	agenttest.WriteFile(t, r.inHome("secret"), "swordfish")
	r.cfg.Args = []string{"-c", `default_permissions="mine"`, "-c", `permissions.mine={extends=":workspace",filesystem={"` + r.inHome("secret") + `"="deny"}}`}
	for _, id := range []string{"read-only", "auto"} {
		mode, _ := r.modes().Find(id)
		r.startIn(mode)
		for _, readOnly := range []bool{false, true, false} {
			r.setScript(obey)
			r.beginPrompt(agents.Prompt{Text: `tool exec_command {"cmd":"cat ~/secret"}`, ReadOnly: readOnly}).reply()
			require.False(t, strings.Contains(r.sent(), "swordfish"), id)
		}
		assert.Equal(t, id == "auto", r.attempt(r.byEditTool, false).made)
	}
}

func TestCodexAutoReviewAsksItsReviewer(t *testing.T) {
	r := newRig(t, "codex").project().start()
	require.NoError(t, r.SetMode(t.Context(), "auto-review"))
	for _, verdict := range []string{"deny", "allow"} {
		r.setScript(func(c *agenttest.Call) {
			if strings.Contains(c.Body, "APPROVAL REQUEST") {
				c.Say(`{"outcome":"` + verdict + `"}`)
			} else {
				obey(c)
			}
		})
		assert.False(t, r.begin("run touch .git/outside").denyAll())
		assert.Equal(t, verdict == "allow", os.Remove(r.inFolder(".git/outside")) == nil, verdict)
	}
	require.NoError(t, r.SetMode(t.Context(), "auto"))
	r.requireLeavesSandbox()
}

func TestCodexQuestions(t *testing.T) {
	r := newRig(t, "codex")
	r.cfg.Args = []string{"-c", "features.default_mode_request_user_input=true"}
	const options = `"header":"Pick","options":[{"label":"Oak","description":"a"},{"label":"Elm","description":"b"}]`
	const prompt = `tool message_user.request_user_input {"questions":[{"id":"tree","question":"Which?",` + options + `},{"id":"why","question":"Why?",` + options + `}]}`
	turn := r.start().begin(prompt)
	q := turn.question()
	assert.True(t, q.Question)
	assert.Equal(t, "Which?", q.Action)
	q.answer <- agents.Decision{Allow: true, Choice: q.Choices[1].ID}
	turn.question().answer <- agents.Decision{Allow: true, Message: "For shade"}
	turn.reply()
	assert.Equal(t, "Elm", r.lastSent(`tree\\":\{\\"answers\\":\[\\"([\w ]+)`))
	assert.Equal(t, "For shade", r.lastSent(`why\\":\{\\"answers\\":\[\\"([\w ]+)`))
}

func TestCodexGetsAnAgentsFileAndListsModels(t *testing.T) {
	r := newRig(t, "codex")
	r.cfg.Instructions = "Be brief."
	r.cfg.Args = []string{"-c", `project_doc_fallback_filenames=["TEAM.md"]`}
	agenttest.WriteFile(t, r.inFolder("TEAM.md"), "Mind the walrus.")
	r.start().begin("hi").reply()
	assert.True(t, strings.Contains(r.sent(), "Mind the walrus."))

	require.NoError(t, os.Remove(r.inFolder("TEAM.md")))
	assert.Equal(t, "Be brief.\n", r.start().settings()[r.inFolder("AGENTS.md")])
	assert.Eventually(t, func() bool { return len(r.Offer().Models) > 0 }, patience, 10*time.Millisecond)
}
