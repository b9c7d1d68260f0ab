package acp

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/data"
)

// InstructionsFile returns the path of a file with cfg.Instructions, alone in its folder, or "" if
// there is none to be had. It is in the user's cache and named for its text, so all runs share it
// and none has to remove it.
func InstructionsFile(cfg agents.Config) string {
	cache := cmp.Or(child.Getenv(cfg.Env, "LOCALAPPDATA"), child.Getenv(cfg.Env, "XDG_CACHE_HOME"), filepath.Join(child.Getenv(cfg.Env, "HOME"), ".cache"))
	if cfg.Instructions == "" || !filepath.IsAbs(cache) {
		return ""
	}
	path := filepath.Join(cache, "wireface", "instructions", fmt.Sprintf("%.8x", sha256.Sum256([]byte(cfg.Instructions))), "wireface.instructions.md")
	if text, _ := os.ReadFile(path); string(text) == cfg.Instructions {
		return path
	}
	if err := data.WriteFile(path, []byte(cfg.Instructions)); err != nil {
		cfg.Log.Warn("the instructions file was not written", "error", err)
		return ""
	}
	return path
}
