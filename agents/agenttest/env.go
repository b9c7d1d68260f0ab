package agenttest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Names are the agents whose real CLIs the rig runs.
var Names = []string{"claude", "codex", "opencode", "copilot", "pi"}

const codexConfig = `model = "mock-1"
model_provider = "mock"

[model_providers.mock]
name = "mock"
base_url = "%s/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`

const openCodeConfig = `{
  "$schema": "https://opencode.ai/config.json",
  "model": "mock/mock-1",
  "provider": {"mock": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "%s/v1", "apiKey": "dummy"},
    "models": {"mock-1": {"cost": {"input": 3, "output": 15}}, "mock-2": {}}
  }}
}
`

// Env returns a whole environment in which the named agent's real CLI is on PATH, has a fresh HOME
// and dummy keys, and talks to the mock. It skips the test under -short, without the CLI, and where
// Main could not cut the network off.
func Env(tb testing.TB, name string, m *Mock) []string {
	tb.Helper()
	home := tb.TempDir()
	env := []string{"HOME=" + home, "PATH=" + searchPath(tb, name)}
	switch name {
	case "claude":
		return append(env, "ANTHROPIC_BASE_URL="+m.URL, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	case "codex":
		WriteFile(tb, filepath.Join(home, ".codex", "config.toml"), fmt.Sprintf(codexConfig, m.URL))
		return append(env, "MOCK_KEY=dummy")
	case "copilot":
		return append(env, "COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+m.URL+"/v1", "COPILOT_PROVIDER_API_KEY=dummy",
			"COPILOT_MODEL=mock-1", "COPILOT_AUTO_UPDATE=false")
	case "pi":
		return append(env, piEnv(tb, home, m)...)
	default:
		WriteFile(tb, filepath.Join(home, ".config", "opencode", "opencode.json"), fmt.Sprintf(openCodeConfig, m.URL))
		return append(env, "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1")
	}
}

// WriteFile writes a file and the folders above it.
func WriteFile(tb testing.TB, path, text string) {
	tb.Helper()
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(tb, os.WriteFile(path, []byte(text), 0o700))
}

// searchPath returns a PATH with the pinned CLIs, Node and the system's tools.
func searchPath(tb testing.TB, name string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("runs a real agent CLI")
	}
	if !isolated() {
		tb.Skip("needs a network namespace, from agenttest.Main on Linux with unshare and ip")
	}
	cache, _ := os.UserCacheDir() // without one, the CLI is reported as missing below
	tools := cmp.Or(os.Getenv("WIREFACE_TEST_TOOLS"), filepath.Join(cache, "wireface", "test-tools"))
	bin := filepath.Join(tools, "agents", "node_modules", ".bin")
	if _, err := exec.LookPath(filepath.Join(bin, name)); err != nil {
		tb.Skipf("%s is not in %s: `make test` installs it", name, bin)
	}
	node, err := exec.LookPath("node")
	if err != nil {
		tb.Skip("node is not installed")
	}
	return strings.Join([]string{bin, filepath.Dir(node), "/usr/bin", "/bin"}, string(os.PathListSeparator))
}
