package provider_test

import (
	"context"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mitchellh/go-ps"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/agenttest"
	"wireface/agents/provider"
)

func TestResume(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		r.cfg.Resume = "0b0e3c52-52a1-4f5e-8d0b-7d1f0c9a6e11"
		r.cfg.Instructions = "Speak like a lighthouse keeper."
		before := r.project().settings()
		assert.Empty(t, r.start().Session())
		assert.Contains(t, r.noticed(), "could not resume")
		r.begin("Remember the walrus.").reply()

		r.cfg.Resume = r.Session()
		r.cfg.Model = map[string]string{"opencode": "mock/", "pi": "mock/"}[r.name] + "mock-2"
		assert.Equal(t, r.cfg.Resume, r.start().Session())
		assert.Equal(t, "On it.\n\nDone.", r.begin("run touch x").allow().reply())
		assert.True(t, strings.Contains(r.sent(), "Remember the walrus."))
		assert.Equal(t, 1, strings.Count(r.sent(), "lighthouse"))
		assert.Equal(t, "mock-2", gjson.Get(r.sent(), "model").Str)
		assert.Equal(t, r.cfg.Resume, r.Session())
		assert.Empty(t, r.noticed())
		assert.Equal(t, before, r.settings())
	})
}

func TestCrash(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		turn := r.start().begin("run touch x")
		q := turn.question()
		keeper := descendants(t, os.Getpid())[0]
		// Copilot ends its turn in good order when only its launcher dies.
		cli, err := os.FindProcess(descendants(t, keeper)[map[string]int{"copilot": 1}[r.name]])
		require.NoError(t, err)
		require.NoError(t, cli.Kill())

		requireFailure(t, turn.end(), agents.Crashed, "stopped")
		receive(t, q.ctx.Done())
		receive(t, r.Exited())
		requireFailure(t, r.begin("hi").end(), agents.Crashed, "stopped")
		assert.Empty(t, descendants(t, os.Getpid()))
	})
}

// stubborn starts a command, and a daemon that has left its parent and its session and ignores SIGTERM.
func (r *rig) stubborn() string {
	agenttest.WriteFile(r, r.inFolder("both"), "#!/bin/sh\n(trap '' TERM HUP; setsid "+r.sleeper("daemon")+" &)\nexec "+r.sleeper("command"))
	return "run ./both"
}

func TestNothingOutlivesClose(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		r.start().begin(r.stubborn()).allow()
		all := append(descendants(t, os.Getpid()), r.pidOf("daemon"), r.pidOf("command"))
		require.NoError(t, r.Close())
		for _, pid := range all {
			assert.False(t, running(pid))
		}
	})
}

func TestNothingOutlivesAKilledFace(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		self, err := os.Executable()
		require.NoError(t, err)
		face := exec.CommandContext(t.Context(), self, faceArgument, r.name, r.stubborn())
		face.Dir, face.Env, face.Stderr = r.cfg.Folder, r.cfg.Env, os.Stderr
		require.NoError(t, face.Start())
		all := append([]int{r.pidOf("daemon"), r.pidOf("command")}, descendants(t, face.Process.Pid)...)
		require.NoError(t, face.Process.Kill())
		require.Error(t, face.Wait())
		for _, pid := range all {
			requireGone(t, pid)
		}
	})
}

// faceArgument makes the test binary a face that runs one prompt and allows everything.
const faceArgument = "face"

func init() {
	if len(os.Args) != 4 || os.Args[1] != faceArgument {
		return
	}
	kind, _ := provider.Lookup(os.Args[2])
	folder, _ := os.Getwd()
	a, err := kind.Start(context.Background(), agents.Config{
		Folder: folder, Env: os.Environ(), Notice: func(string) {}, Log: slog.Default(),
		Ask: func(context.Context, agents.Request) (agents.Decision, error) {
			return agents.Decision{Allow: true}, nil
		},
	})
	if err == nil {
		err = a.Prompt(context.Background(), agents.Prompt{Text: os.Args[3]}, func(agents.Event) {})
	}
	if err == nil {
		<-a.Exited()
	}
	log.Fatal("the face ended: ", err)
}

// descendants lists the running processes below pid, each before its own.
func descendants(tb testing.TB, pid int) (pids []int) {
	all, err := ps.Processes()
	require.NoError(tb, err)
	for _, p := range all {
		if p.PPid() == pid && running(p.Pid()) {
			pids = append(append(pids, p.Pid()), descendants(tb, p.Pid())...)
		}
	}
	return pids
}

func TestLargeTurns(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		// Its chunks are small, but Claude and Codex repeat the reply in a line that is too long.
		chunk := strings.Repeat("word ", 20000)
		r.setScript(func(c *agenttest.Call) {
			for range 50 {
				c.Say(chunk)
			}
		})
		assert.Equal(t, 50*len(chunk), len(r.start().begin("talk").reply()))
	})
}

func TestOversizedRequestIsDeclined(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		text := strings.Repeat("0123456789", agents.MaxInput/9)
		r.setScript(func(c *agenttest.Call) {
			switch {
			case c.AfterTool:
				c.Say("Done.")
			case r.name == "codex":
				c.Shell("echo " + text + " > big")
			default:
				r.write(c, "big", text)
			}
		})
		r.start().begin("write").reply()
		assert.Contains(t, r.noticed(), "too large")
		assert.Empty(t, r.asked)
		assert.NoFileExists(t, r.inFolder("big"))
	})
}
