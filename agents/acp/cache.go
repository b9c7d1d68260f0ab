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

// InstructionsFile returns the path of a file with cfg.Instructions, or "" if there is none to be had.
func InstructionsFile(cfg agents.Config) string {
	return cached(cfg, "wireface.instructions.md", cfg.Instructions)
}

// cached returns the path of a file with this text, or "". Its folder is in the user's cache and named
// for the text, so all runs share it and none has to remove it.
func cached(cfg agents.Config, name, text string) string {
	cache := cmp.Or(child.Getenv(cfg.Env, "LOCALAPPDATA"), child.Getenv(cfg.Env, "XDG_CACHE_HOME"), filepath.Join(child.Getenv(cfg.Env, "HOME"), ".cache"))
	if text == "" || !filepath.IsAbs(cache) {
		return ""
	}
	path := filepath.Join(cache, "wireface", "agents", fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))), name)
	if found, _ := os.ReadFile(path); string(found) == text {
		return path
	}
	if err := data.WriteFile(path, []byte(text)); err != nil {
		cfg.Log.Warn("a file for the agent was not written", "error", err)
		return ""
	}
	return path
}
