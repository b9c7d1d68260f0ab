package provider_test

import (
	"context"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
	"wireface/agents/provider"
)

func TestNames(t *testing.T) {
	_, err := provider.Lookup("hal")
	assert.ErrorContains(t, err, "claude, codex, opencode, copilot, pi, omp, acp")
}

func TestInstalled(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"opencode", "claude", "acp"} {
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
		agenttest.WriteFile(t, filepath.Join(dir, name), "")
	}
	t.Setenv("PATH", dir)
	assert.Equal(t, []string{"claude", "opencode"}, provider.Installed())
}

func TestStartFailsWithTheFix(t *testing.T) {
	for _, p := range provider.All {
		name := p.Name
		t.Run(name, func(t *testing.T) {
			r := bareRig(t, name)
			requireFailure(t, r.tryStart(), agents.Missing, "cli_path")
			r.cfg.Path = r.inFolder("nothing")
			requireFailure(t, r.tryStart(), agents.Missing, "nothing is not an executable file")
			if r.cfg.Mode = "reckless"; name == "acp" {
				r.cfg.Path, r.cfg.Args = agenttest.FakeACP(t, echo) // only a running one knows its modes
			}
			requireFailure(t, r.tryStart(), agents.Other, "Set backend.permission_mode to")
		})
	}
}

func TestStartReportsACLIThatExits(t *testing.T) {
	for _, p := range provider.All {
		name := p.Name
		t.Run(name, func(t *testing.T) {
			r := bareRig(t, name)
			r.cfg.Path = r.program("echo 'bad config' >&2; exit 3")
			requireFailure(t, r.tryStart(), agents.Crashed, "(exit status 3): bad config")
		})
	}
}

func TestStartCanBeCancelled(t *testing.T) {
	for _, p := range provider.All {
		name := p.Name
		t.Run(name, func(t *testing.T) {
			r := bareRig(t, name)
			r.cfg.Path = r.program("echo $$ > mute.pid; while read line; do :; done")
			ctx, cancel := context.WithCancel(t.Context())
			kind, _ := provider.Lookup(name)
			failed := make(chan error)
			go func() {
				_, err := kind.Start(ctx, r.cfg)
				failed <- err
			}()
			pid := r.pidOf("mute")
			cancel()
			require.ErrorIs(t, receive(t, failed), context.Canceled)
			requireGone(t, pid)
		})
	}
}

// program returns the path of a shell script that stands in for a CLI.
func (r *rig) program(script string) string {
	if runtime.GOOS == "windows" {
		r.Skip("needs sh")
	}
	path := r.inFolder("cli")
	agenttest.WriteFile(r, path, "#!/bin/sh\n"+script+"\n")
	return path
}
