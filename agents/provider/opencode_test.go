package provider_test

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func task(kind, prompt string) string {
	text, _ := json.Marshal(object{"description": "Work", "subagent_type": kind, "prompt": prompt})
	return "tool task " + string(text)
}

func TestOpenCodeKeepsTheUsersRules(t *testing.T) {
	for name, config := range map[string]string{
		"pattern":   `{"permission":{"bash":{"touch *":"deny"}}}`,
		"tool":      `{"permission":{"bash":"deny"}}`,
		"all":       `{"permission":{"*":"deny","read":"allow"}}`,
		"wildcard":  `{"permission":{"bash":"allow","b*":{"touch *":"deny"}}}`,
		"our key":   `{"permission":{"bash *":{"touch *":"deny"}}}`,
		"agent":     `{"agent":{"build":{"permission":{"bash":"deny"}}}}`,
		"old style": `{"tools":{"bash":false}}`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "opencode")
			agenttest.WriteFile(t, r.inFolder("opencode.json"), config)
			r.start().requireDeniedUnasked("run touch x")
		})
	}
	t.Run("variable", func(t *testing.T) {
		r := newRig(t, "opencode")
		r.cfg.Env = append(r.cfg.Env, `OPENCODE_CONFIG_CONTENT={"permission":{"bash":{"touch *":"deny"}}, /* mine */}`)
		r.start().requireDeniedUnasked("run touch x")
		r.begin("run mkdir y").allow().reply()
	})
}

func (r *rig) requireDeniedUnasked(prompt string) {
	r.Helper()
	r.begin(prompt).allowAll().reply()
	require.NoFileExists(r, r.inFolder("x"))
}

func TestOpenCodeSubagents(t *testing.T) {
	r := newRig(t, "opencode").start()
	r.requireDeniedUnasked(task("explore", `tool write {"filePath":"x","content":""}`))

	var heard atomic.Bool
	r.setScript(func(c *agenttest.Call) {
		heard.CompareAndSwap(false, strings.Contains(c.Result, "Use staging"))
		obey(c)
	})
	turn := r.begin(task("general", "run touch x"))
	turn.question().answer <- agents.Decision{Message: "Use staging"}
	turn.reply()
	assert.True(t, heard.Load())

	turn = r.begin(task("general", "run touch x"))
	q := turn.question()
	turn.stop()
	assert.Error(t, q.ctx.Err())
	assert.NoFileExists(t, r.inFolder("x"))

	turn = r.begin(task("general", "run touch x"))
	q = turn.question()
	assert.Equal(t, "run touch x", q.Action)
	q.answer <- agents.Decision{Allow: true}
	assert.Equal(t, "Done.", turn.reply())
	assert.FileExists(t, r.inFolder("x"))
}

func TestOpenCodePortNeedsAPassword(t *testing.T) {
	r := newRig(t, "opencode")
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, l.Close())
	address := l.Addr().String()
	r.cfg.Args = []string{"acp", "--port=" + strings.TrimPrefix(address, "127.0.0.1:")}
	r.start()
	resp, err := http.Get("http://" + address + "/permission")
	require.NoError(t, err)
	defer resp.Body.Close()
	assert.Equal(t, http.StatusUnauthorized, resp.StatusCode)
}

func TestOpenCodeUnknownModel(t *testing.T) {
	r := newRig(t, "opencode")
	r.cfg.Model = "mock/none"
	requireFailure(t, r.tryStart(), agents.Other, "backend.model")
}

func TestOpenCodeHoldsAReadOnlyTurnDespiteTheUsersRules(t *testing.T) {
	r := newRig(t, "opencode")
	agenttest.WriteFile(t, r.inFolder("opencode.json"), `{"permission":"allow","agent":{"build":{"permission":{"bash":"allow","edit":"allow"}}}}`)
	r.cfg.Mode, r.cfg.Model = "own", "mock/mock-2"
	r.start().requireHeld()
	r.setScript(obey)
	for _, text := range []string{"run > x", task("general", "run touch x")} {
		assert.False(t, r.beginPrompt(agents.Prompt{Text: text, ReadOnly: true}).denyAll())
		assert.NoFileExists(t, r.inFolder("x"))
	}
	r.begin(task("general", "run touch x")).reply()
	assert.FileExists(t, r.inFolder("x"))
	assert.Equal(t, "mock-2", gjson.Get(r.sent(), "model").Str)

	// The rules are saved with the conversation, so a run that ends in the middle leaves them on.
	turn := r.beginPrompt(agents.Prompt{Text: "hang", ReadOnly: true})
	receive(t, turn.spoke)
	require.NoError(t, r.Close())
	require.Error(t, turn.end())
	assert.Equal(t, outcome{made: true}, r.startIn(r.modes()[0]).attempt(byShell, false), "the user's allow rules come along")
}

func TestOpenCodeQuestionsModelsAndFiles(t *testing.T) {
	r := newRig(t, "opencode")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	r.cfg.Instructions = "Be brief."
	assert.Subset(t, r.start().Offer().Models, []string{"mock/mock-1", "mock/mock-2"})
	assert.FileExists(t, r.inFolder("AGENTS.md"))
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)

	const one = `{"question":"Which?","header":"h","options":[{"label":"Red","description":""},{"label":"Teal","description":""}]}`
	turn := r.begin(`tool question {"questions":[` + one + "," + one + `]}`)
	q := turn.question()
	assert.True(t, q.Question)
	q.answer <- agents.Decision{Allow: true, Choice: q.Choices[1].ID}
	turn.question().answer <- agents.Decision{Allow: true, Message: "Mauve"}
	assert.Equal(t, "Done.", turn.reply())
	assert.Regexp(t, "Teal.*Mauve", gjson.Get(r.sent(), "messages.@reverse.0.content").Str)

	turn = r.begin(`tool question {"questions":[` + one + `]}`)
	turn.question()
	require.ErrorIs(t, r.SetMode(t.Context(), "plan"), agents.ErrRestart, "the running turn would keep its tools")
	turn.stop()
	assert.Equal(t, "Hello there.", r.begin("hi").reply())
}
