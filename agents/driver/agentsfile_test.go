package driver

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
)

func ensure(folder, instructions string, further ...string) string {
	EnsureAgentsFile(agents.Config{Folder: folder, Instructions: instructions, Log: slog.New(slog.DiscardHandler)}, further...)
	return filepath.Join(folder, "AGENTS.md")
}

func TestAgentsFileIsWrittenOnce(t *testing.T) {
	folder := t.TempDir()
	assert.NoFileExists(t, ensure(folder, ""))
	ensure(folder, "Be brief.")
	text, err := os.ReadFile(ensure(folder, "Be long."))
	require.NoError(t, err)
	assert.Equal(t, "Be brief.\n", string(text))
}

func TestAgentsFileIsNotWrittenThroughALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege on Windows")
	}
	folder := t.TempDir()
	require.NoError(t, os.Symlink("elsewhere", filepath.Join(folder, "AGENTS.md")))
	target, err := os.Readlink(ensure(folder, "Be brief."))
	require.NoError(t, err)
	assert.NoFileExists(t, filepath.Join(folder, target))
}

func TestAgentsFileHidesNoOtherInstructions(t *testing.T) {
	for _, name := range []string{"CLAUDE.md", "CONTEXT.md", "TEAM.md"} {
		root := t.TempDir()
		below := filepath.Join(root, "src")
		require.NoError(t, os.Mkdir(below, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), nil, 0o600))
		assert.NoFileExists(t, ensure(root, "Be brief.", "TEAM.md"), name)
		assert.NoFileExists(t, ensure(below, "Be brief.", "TEAM.md"), name)
	}
}
