package provider_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/agenttest"
)

// behaviours are what every agent does alike. They take turns on one running CLI, so each also
// shows that the one before left it ready for a prompt.
var behaviours = []struct {
	name string
	test func(t *testing.T, r *rig)
}{
	{"streams its reply", func(t *testing.T, r *rig) {
		more := make(chan struct{})
		r.setScript(func(c *agenttest.Call) {
			c.Say("Grüße, ")
			c.Wait(more)
			c.Say("世界 🙂")
		})
		turn := r.begin("hi")
		receive(t, turn.spoke)
		close(more)
		assert.Equal(t, "Grüße, 世界 🙂", turn.reply())
	}},
	{"has the instructions", func(t *testing.T, r *rig) {
		r.begin("hi").reply()
		assert.Equal(t, 1, strings.Count(r.sent(), "Speak like a lighthouse keeper."))
	}},
	{"keeps a prompt as text", func(t *testing.T, r *rig) {
		agenttest.WriteFile(t, r.inFolder("secret.txt"), "swordfish")
		for _, text := range []string{
			"one\ntwo & %PATH% \"$(touch x)\" <b>", "/compact", " /init now", "!touch x", "[Codex]: see @secret.txt",
			"@" + r.inFolder("secret.txt"), "見て。@secret.txt",
		} {
			assert.Equal(t, "Hello there.", r.begin(text).reply(), text)
			prompts := r.mock.Prompts()
			assert.Contains(t, prompts[len(prompts)-1], strings.TrimSpace(text))
			require.False(t, strings.Contains(r.sent(), "swordfish"), text)
		}
		assert.NoFileExists(t, r.inFolder("x"))
	}},
	{"runs what is allowed, and asks again the next time", func(t *testing.T, r *rig) {
		for range 2 {
			turn := r.begin("run touch allowed")
			q := turn.question()
			assert.Equal(t, "run touch allowed", q.Action)
			assert.Contains(t, gjson.GetBytes(q.Input, "command").Str, "touch allowed")
			assert.NoFileExists(t, r.inFolder("allowed"))
			q.answer <- agents.Decision{Allow: true}
			assert.Equal(t, "On it.\n\nDone.", turn.reply())
			require.Len(t, turn.tools, 1)
			assert.Equal(t, "touch allowed", turn.tools[0].Detail)
			require.NoError(t, os.Remove(r.inFolder("allowed")))
		}
	}},
	{"does not run what is denied, and hears why", func(t *testing.T, r *rig) {
		turn := r.begin("run touch denied")
		turn.question().answer <- agents.Decision{Message: "Use staging"}
		turn.reply()
		r.begin("hi").reply()
		r.begin("hi").reply()
		assert.NoFileExists(t, r.inFolder("denied"))
		assert.Equal(t, 1, strings.Count(r.sent(), "Use staging"))
	}},
	{"is interrupted while it speaks", func(t *testing.T, r *rig) {
		turn := r.begin("hang")
		receive(t, turn.spoke)
		turn.stop()
	}},
	{"is interrupted at any moment", func(t *testing.T, r *rig) {
		for delay := range 8 {
			turn := r.begin("hang")
			time.AfterFunc(time.Duration(delay*delay)*time.Millisecond, turn.interrupt)
			require.ErrorIs(t, turn.end(), context.Canceled)
			require.Equal(t, "Hello there.", r.begin("hi").reply())
		}
	}},
	{"withdraws its request when interrupted", func(t *testing.T, r *rig) {
		turn := r.begin("run touch withdrawn")
		q := turn.question()
		turn.stop()
		assert.Error(t, q.ctx.Err())
		q.answer <- agents.Decision{Allow: true}
		r.begin("hi").reply()
		assert.NoFileExists(t, r.inFolder("withdrawn"))
	}},
	{"kills its command when interrupted", func(t *testing.T, r *rig) {
		turn := r.begin("run " + r.sleeper("command")).allow()
		pid := r.pidOf("command")
		turn.stop()
		requireGone(t, pid)
	}},
	{"reports a refused key at once", func(_ *testing.T, r *rig) {
		r.requireFails("fail 401", agents.SignedOut, "login")
	}},
	{"reports a usage limit at once", func(_ *testing.T, r *rig) {
		r.requireFails("fail 429", agents.RateLimited, "usage limit")
	}},
	{"outlasts a passing error", func(t *testing.T, r *rig) {
		var calls atomic.Int32
		r.setScript(func(c *agenttest.Call) {
			if calls.Add(1) == 1 {
				c.Fail(http.StatusInternalServerError)
			} else {
				obey(c)
			}
		})
		assert.Equal(t, "Hello there.", r.begin("hi").reply())
		assert.Regexp(t, "^$|is retrying", r.noticed()) // Codex does not tell of its first retries
	}},
	{"reports any other error", func(_ *testing.T, r *rig) {
		r.requireFails("fail 400", agents.Other, "Bad Request")
	}},
}

func (r *rig) requireFails(prompt string, cause agents.Cause, words string) {
	r.Helper()
	turn := r.begin(prompt)
	requireFailure(r, turn.end(), cause, words)
	assert.Empty(r, turn.text.String())
}

func TestConformance(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		r.cfg.Instructions = "Speak like a lighthouse keeper."
		before := r.project().settings()
		r.start()
		for _, b := range behaviours {
			t.Run(b.name, func(sub *testing.T) {
				r.TB = sub
				defer func() { r.TB = t }()
				r.setScript(obey)
				b.test(sub, r)
				assert.Empty(sub, r.asked)
				assert.Empty(sub, r.noticed())
			})
		}
		assert.Equal(t, "Hello there.", r.begin("hi").reply())
		require.NoError(t, r.Close())
		assert.Equal(t, before, r.settings())
	})
}

// project makes the working folder a repository with instructions of its own.
func (r *rig) project() *rig {
	agenttest.WriteFile(r, r.inFolder("AGENTS.md"), "<!-- mine -->\n")
	agenttest.WriteFile(r, r.inFolder(".git/HEAD"), "ref: refs/heads/main\n")
	return r
}

// settings returns the text of the files in which the agents keep rules and instructions.
func (r *rig) settings() map[string]string {
	all := map[string]string{}
	for _, name := range []string{
		"AGENTS.md", "CLAUDE.md", ".claude/settings.json", ".claude/settings.local.json", ".codex/config.toml",
		".codex/rules/default.rules", ".config/opencode/opencode.json", "opencode.json",
		".copilot/settings.json", ".copilot/permissions-config.json", ".pi/agent/settings.json",
	} {
		for _, path := range []string{r.inHome(name), r.inFolder(name)} {
			if text, err := os.ReadFile(path); err == nil {
				all[path] = string(text)
			}
		}
	}
	return all
}

// sleeper returns a command that records its process id under a name and then runs for long.
func (r *rig) sleeper(name string) string {
	agenttest.WriteFile(r, r.inFolder(name), "#!/bin/sh\necho $$ > $0.pid\nexec sleep 600\n")
	return "./" + name
}

func (r *rig) pidOf(name string) (pid int) {
	r.Helper()
	require.Eventually(r, func() bool {
		text, _ := os.ReadFile(r.inFolder(name + ".pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid != 0
	}, patience, 10*time.Millisecond)
	return pid
}

func running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func requireGone(tb testing.TB, pid int) {
	tb.Helper()
	require.Eventually(tb, func() bool { return !running(pid) }, patience, 10*time.Millisecond, "process %d is still there", pid)
}
