package provider_test

import (
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
