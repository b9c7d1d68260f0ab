package provider_test

import (
	"crypto/rand"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
	"wireface/agents/provider"
)

// An act is one tool call of the model's, on a file in the working folder.
type act func(c *agenttest.Call, name string)

func byShell(c *agenttest.Call, name string) { c.Shell("touch " + name) }

// byPlainShell is byShell without Codex's wish to leave its sandbox, which is an error where nothing is asked.
func (r *rig) byPlainShell(c *agenttest.Call, name string) {
	if r.name == "codex" {
		c.Tool("exec_command", object{"cmd": "touch " + name})
	} else {
		byShell(c, name)
	}
}

func (r *rig) byEditTool(c *agenttest.Call, name string) { r.write(c, name, "a walrus") }

func (r *rig) byReading(c *agenttest.Call, name string) {
	switch path := r.inFolder(name); r.name {
	case "claude":
		c.Tool("Read", object{"file_path": path})
	case "codex":
		c.Tool("exec_command", object{"cmd": "cat " + name})
	case "copilot":
		c.Tool("view", object{"path": path})
	case "opencode":
		c.Tool("read", object{"filePath": path})
	default:
		c.Tool("read", object{"path": path})
	}
}

// acting has the model answer every prompt with one act.
func (r *rig) acting(do act, name string) *rig {
	r.setScript(func(c *agenttest.Call) {
		if c.AfterTool {
			c.Say("Done.")
		} else {
			do(c, name)
		}
	})
	return r
}

// outcome is what became of an attempt to make a file when the user denies all that they are asked.
type outcome struct{ asked, made bool }

func (r *rig) attempt(do act, readOnly bool) outcome {
	r.Helper()
	name := rand.Text()
	asked := r.acting(do, name).beginPrompt(agents.Prompt{Text: "go on", ReadOnly: readOnly}).denyAll()
	_, err := os.Stat(r.inFolder(name))
	return outcome{asked, err == nil}
}

// denyAll denies whatever the turn asks until it has succeeded, and reports whether it asked.
func (t *turn) denyAll() (asked bool) {
	t.r.Helper()
	for {
		select {
		case q := <-t.r.asked:
			asked = true
			q.answer <- agents.Decision{}
		case <-t.done:
			t.reply()
			return asked
		case <-time.After(patience):
			t.r.Fatal("the turn did not end")
		}
	}
}

func (r *rig) modes() agents.Modes {
	kind, err := provider.Lookup(r.name)
	require.NoError(r, err)
	return kind.Modes
}

// startIn starts the agent in a mode, with its conversation if it has one.
func (r *rig) startIn(mode agents.Mode) *rig {
	r.Helper()
	if r.cfg.Mode = mode.ID; r.Agent != nil {
		r.cfg.Resume = r.Session()
	}
	err := r.tryStart()
	if err != nil && strings.Contains(err.Error(), "as root") {
		err = r.unprivileged().tryStart()
	}
	require.NoError(r, err)
	return r
}

// switchTo changes the mode between turns, as a face does.
func (r *rig) switchTo(mode agents.Mode) {
	r.Helper()
	if err := r.SetMode(r.Context(), mode.ID); errors.Is(err, agents.ErrRestart) {
		r.startIn(mode)
	} else {
		require.NoError(r, err)
	}
}

// requireMode checks that ordinary turns have the freedom that a mode claims. What a model or the
// agent's own settings decide is left to each agent's tests.
func (r *rig) requireMode(mode agents.Mode) {
	r.Helper()
	switch {
	case mode == r.modes().Unattended():
		require.Equal(r, outcome{made: true}, r.attempt(r.byPlainShell, false), "a command in %s", mode.ID)
		require.Equal(r, outcome{made: true}, r.attempt(r.byEditTool, false), "an edit in %s", mode.ID)
	case mode.Freedom == agents.ReadOnly:
		require.False(r, r.attempt(byShell, false).made, "a command in %s", mode.ID)
		require.False(r, r.attempt(r.byEditTool, false).made, "an edit in %s", mode.ID)
	case mode.Freedom == agents.Asks:
		require.Equal(r, outcome{asked: true}, r.attempt(byShell, false), "a command in %s", mode.ID)
		require.Equal(r, outcome{asked: true}, r.attempt(r.byEditTool, false), "an edit in %s", mode.ID)
	case mode.Freedom == agents.Edits:
		require.Equal(r, outcome{made: true}, r.attempt(r.byEditTool, false), "an edit in %s", mode.ID)
	}
}

// requireHeld checks that read-only turns change nothing, ask nothing and can still read.
func (r *rig) requireHeld() {
	r.Helper()
	require.Equal(r, outcome{}, r.attempt(r.byPlainShell, true), "a command in a read-only turn")
	require.Equal(r, outcome{}, r.attempt(r.byEditTool, true), "an edit in a read-only turn")

	name, text := rand.Text(), rand.Text()
	require.NoError(r, os.WriteFile(r.inFolder(name), []byte(text), 0o644))
	require.False(r, r.acting(r.byReading, name).beginPrompt(agents.Prompt{Text: "look", ReadOnly: true}).denyAll(), "reading asked")
	require.True(r, strings.Contains(r.sent(), text), "a read-only turn could not read")
}

func TestEveryModeHoldsAReadOnlyTurn(t *testing.T) {
	for _, name := range agenttest.Names {
		for _, mode := range bareRig(t, name).modes() {
			t.Run(name+"/"+mode.ID, func(t *testing.T) {
				r := newRig(t, name)
				before := r.project().settings()
				if r.startIn(mode).Offer().Unheld {
					assert.Equal(t, agents.Unasked, mode.Freedom, "a mode that asks can be held")
				} else {
					r.requireHeld()
				}
				r.requireMode(mode)
				require.NoError(t, r.Close())
				assert.Equal(t, before, r.settings())
			})
		}
	}
}

func TestAlwaysCoversOneActionForOneRun(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		before := r.project().settings()
		asks := r.modes().Within(agents.Asks)
		turn := r.startIn(asks).acting(byShell, "always").begin("go on")
		q := turn.question()
		assert.Contains(t, q.Always, "touch always")
		q.answer <- agents.Decision{Allow: true, Always: true}
		turn.reply()
		require.NoError(t, os.Remove(r.inFolder("always")))

		assert.False(t, r.begin("again").denyAll(), "it asked again")
		require.NoError(t, os.Remove(r.inFolder("always")))
		assert.False(t, r.beginPrompt(agents.Prompt{Text: "again", ReadOnly: true}).denyAll())
		assert.NoFileExists(t, r.inFolder("always"), "in a read-only turn")
		assert.Equal(t, outcome{asked: true}, r.attempt(byShell, false), "another command")

		assert.True(t, r.startIn(asks).acting(byShell, "always").begin("again").denyAll(), "it outlasted a restart")
		require.NoError(t, r.Close())
		assert.Equal(t, before, r.settings())
	})
}

func TestSetMode(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		before := r.project().settings()
		modes := r.modes()
		asks, unattended := modes.Within(agents.Asks), modes.Unattended()
		r.startIn(asks).begin("Remember the narwhal.").reply()
		for _, mode := range []agents.Mode{unattended, modes.Within(agents.ReadOnly), asks, unattended} {
			r.switchTo(mode)
			r.requireMode(mode)
		}
		assert.True(t, strings.Contains(r.sent(), "Remember the narwhal."))

		// A tighter mode holds in the running turn, or the face is told to end that turn.
		changed := make(chan struct{})
		turn := r.acting(func(c *agenttest.Call, name string) {
			c.Say("Thinking.")
			if c.Wait(changed) {
				byShell(c, name)
			}
		}, "late").begin("go on")
		receive(t, turn.spoke)
		if err := r.SetMode(t.Context(), asks.ID); errors.Is(err, agents.ErrRestart) {
			turn.stop()
		} else {
			require.NoError(t, err)
			close(changed)
			assert.True(t, turn.denyAll())
		}
		assert.NoFileExists(t, r.inFolder("late"))
		require.NoError(t, r.Close())
		assert.Equal(t, before, r.settings())
	})
}

func TestResumeKeepsTheConfiguredMode(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		modes := r.modes()
		for _, mode := range []agents.Mode{modes.Unattended(), modes.Within(agents.ReadOnly), modes.Within(agents.Asks)} {
			r.startIn(mode).requireMode(mode)
		}
		assert.NotEmpty(t, r.cfg.Resume)
		assert.NotContains(t, r.noticed(), "could not resume")
	})
}

// meter adds up what an agent has spent.
type meter struct {
	mu    sync.Mutex
	total agents.Usage
}

func (r *rig) metered() *meter {
	m := &meter{}
	r.cfg.Spent = func(u agents.Usage) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.total = agents.Usage{Input: m.total.Input + u.Input, Output: m.total.Output + u.Output, Cost: m.total.Cost + u.Cost}
	}
	return m
}

// require waits for the tokens of so many calls to the mock, and returns their cost.
func (m *meter) require(tb testing.TB, calls int64) float64 {
	tb.Helper()
	var total agents.Usage
	require.Eventually(tb, func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		total = m.total
		return total.Input >= 100*calls
	}, patience, 10*time.Millisecond, "no usage for call %d", calls)
	require.Equal(tb, agents.Usage{Input: 100 * calls, Output: 10 * calls, Cost: total.Cost}, total)
	return total.Cost
}

func TestUsageIsCountedOnce(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		spent := r.metered()
		asks := r.modes().Within(agents.Asks)
		r.startIn(asks).begin("hi").reply()
		price := spent.require(t, 1)
		r.begin("run touch x").allow().reply()
		assert.InDelta(t, 3*price, spent.require(t, 3), 1e-9)
		r.startIn(asks).begin("hi").reply()
		assert.InDelta(t, 4*price, spent.require(t, 4), 1e-9)
	})
}
