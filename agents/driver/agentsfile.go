package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"wireface/agents"
)

// rivals are the files that an agent reads only where it finds no AGENTS.md. OpenCode looks for the
// first two, in the folders above as well, and Codex for any that its user names as a fallback.
var rivals = []string{"CLAUDE.md", "CONTEXT.md"}

// EnsureAgentsFile writes cfg.Instructions to a new AGENTS.md in the working folder. It leaves a file
// or link of that name alone, and makes none where that would hide other instructions from an agent:
// a rival, or one of the further files that the caller names. A failure is only logged.
func EnsureAgentsFile(cfg agents.Config, further ...string) {
	if cfg.Instructions == "" || hasAbove(cfg.Folder, append(further, rivals...)) {
		return
	}
	f, err := os.OpenFile(filepath.Join(cfg.Folder, "AGENTS.md"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		_, err = f.WriteString(cfg.Instructions + "\n")
		err = errors.Join(err, f.Close())
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		cfg.Log.Warn("AGENTS.md was not created", "error", err)
	}
}

// hasAbove reports whether the folder, or one above it, has a file with one of these names.
func hasAbove(folder string, names []string) bool {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return true
		}
	}
	above := filepath.Dir(folder)
	return above != folder && hasAbove(above, names)
}
