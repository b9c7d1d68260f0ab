package catalog_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents/catalog"
)

const api = `{
  "anthropic": {"id": "anthropic", "models": {
    "older": {"name": "Older", "release_date": "2025-01-01", "tool_call": true, "cost": {"input": 1}},
    "newer": {"name": "Newer", "release_date": "2026-01-01", "tool_call": true},
    "gone": {"name": "Gone", "tool_call": true, "status": "deprecated"}}},
  "openai": {"models": {"coder": {"name": "Coder", "tool_call": true}, "embedder": {"name": "Embedder", "tool_call": false}}}
}`

// serve answers with whatever body holds, and counts the requests.
func serve(t *testing.T) (body *atomic.Value, requests *atomic.Int32) {
	body, requests = new(atomic.Value), new(atomic.Int32)
	body.Store(api)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path != "/api.json" || body.Load() == "" {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = io.WriteString(w, body.Load().(string))
	}))
	t.Cleanup(server.Close)
	t.Setenv("WIREFACE_MODELS_DEV", server.URL)
	return body, requests
}

func ids(models []catalog.Model) (all []string) {
	for _, m := range models {
		all = append(all, m.ID)
	}
	return all
}

func TestEachAgentGetsItsOwnList(t *testing.T) {
	serve(t)
	c, err := catalog.Load(t.Context(), t.TempDir(), false)
	require.NoError(t, err)
	require.Equal(t, []string{"opus", "sonnet", "haiku", "default", "newer", "older"}, ids(c.For("claude", []string{"default", "opus"})))
	require.Equal(t, []string{"default", "local", "coder"}, ids(c.For("codex", []string{"local"})))
	require.Equal(t, []string{"default", "openai/coder", "anthropic/newer", "anthropic/older"}, ids(c.For("opencode", []string{"openai/coder"})))
	require.Equal(t, []string{"default", "own"}, ids(c.For("acp", []string{"own"})))
}

func TestTheListIsDownloadedOnceADayAndOutlivesABadDownload(t *testing.T) {
	body, requests := serve(t)
	dir := t.TempDir()
	load := func(refresh bool) error {
		c, err := catalog.Load(t.Context(), dir, refresh)
		require.Contains(t, ids(c.For("codex", nil)), "coder")
		return err
	}
	require.NoError(t, load(false))
	require.NoError(t, load(false))
	require.EqualValues(t, 1, requests.Load())
	require.NoError(t, load(true))
	require.NoError(t, os.Chtimes(filepath.Join(dir, "models.json"), time.Time{}, time.Now().Add(-25*time.Hour)))
	require.NoError(t, load(false))
	require.EqualValues(t, 3, requests.Load())

	for answer, cause := range map[string]string{"": "502", "<html>Sign in to the Wi-Fi": "not a list", "{}": "no models", api[:80]: "not a list"} {
		body.Store(answer)
		require.ErrorContains(t, load(true), cause)
	}
}

func TestOfflineWithNoCacheTheAgentsOwnListServes(t *testing.T) {
	body, _ := serve(t)
	body.Store("")
	c, err := catalog.Load(t.Context(), t.TempDir(), false)
	require.Error(t, err)
	require.Equal(t, []string{"default", "own"}, ids(c.For("codex", []string{"own"})))
}
