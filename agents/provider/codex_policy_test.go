package provider_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestCodexReadOnlyTurnHoldsSubagents(t *testing.T) {
	r := newRig(t, "codex").project()
	const work = `tool exec_command {"cmd":"echo > made"}`
	finished := make(chan struct{}, 1)
	delegate := func(readOnly bool, tool string, input object) {
		input["message"] = work
		r.setScript(func(c *agenttest.Call) {
			switch {
			case c.Prompt == "delegate" && !c.AfterTool:
				c.Tool("multi_agent_v1."+tool, input)
			case c.Prompt == work && c.AfterTool:
				finished <- struct{}{}
			case c.Prompt == "delegate":
				c.Wait(finished)
			default:
				obey(c)
			}
		})
		r.beginPrompt(agents.Prompt{Text: "delegate", ReadOnly: readOnly}).reply()
		assert.Equal(t, readOnly, os.Remove(r.inFolder("made")) != nil, "%s, read-only: %v", tool, readOnly)
	}
	r.start()
	delegate(true, "spawn_agent", object{})
	r.setScript(obey)
	r.begin("hi").reply()
	id := r.lastSent(`agent_id\\":\\"([\w-]+)`)
	delegate(false, "send_input", object{"target": id})
	delegate(true, "send_input", object{"target": id})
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
