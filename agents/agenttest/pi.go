package agenttest

import (
	"fmt"
	"path/filepath"
	"testing"
)

const piModels = `{"providers": {"mock": {
  "baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "dummy",
  "models": [{"id": "mock-1", "cost": {"input": 3, "output": 15, "cacheRead": 0, "cacheWrite": 0}}, {"id": "mock-2"}]
}}}`

func piEnv(tb testing.TB, home string, m *Mock) []string {
	WriteFile(tb, filepath.Join(home, ".pi", "agent", "models.json"), fmt.Sprintf(piModels, m.URL))
	WriteFile(tb, filepath.Join(home, ".pi", "agent", "settings.json"), `{"defaultProvider": "mock", "defaultModel": "mock-1"}`)
	return []string{"PI_OFFLINE=1", "TMPDIR=" + tb.TempDir()} // where Pi keeps the extensions that it compiles
}
