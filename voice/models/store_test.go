package models

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

var content = bytes.Repeat([]byte("weights "), 50_000)

func model(name string) Model {
	sum := fmt.Sprintf("%x", sha256.Sum256(content))
	return Model{Name: name, Title: name, files: []file{{remote: name + "/net.onnx", size: int64(len(content)), sum: sum, tail: []byte("tail")}}}
}

func serveContent(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// mirror stands in for both hosts, and records the range of each request.
type mirror struct {
	mu     sync.Mutex
	ranges []string
}

func (m *mirror) asked() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.ranges
}

func newMirror(t *testing.T, handle func(n int, w http.ResponseWriter, r *http.Request)) *mirror {
	m := &mirror{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		m.ranges = append(m.ranges, r.Header.Get("Range"))
		n := len(m.ranges)
		m.mu.Unlock()
		handle(n, w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("WIREFACE_GITHUB", server.URL)
	return m
}

func honest(_ int, w http.ResponseWriter, r *http.Request) { serveContent(w, r) }

func newStore(t *testing.T, dir string) (*Store, *bytes.Buffer) {
	out := &bytes.Buffer{}
	s := Open(dir, out)
	s.beside, s.system, s.pause = t.TempDir(), nil, 0
	return s, out
}

func fetchModel(t *testing.T, s *Store, m Model) error {
	return s.Fetch(t.Context(), m, func(int64) {})
}

func TestADamagedFileIsFetchedAgain(t *testing.T) {
	mirror, m := newMirror(t, honest), model("a")
	s, out := newStore(t, t.TempDir())
	path := filepath.Join(s.Path(m), "net.onnx")
	require.NoError(t, fetchModel(t, s, m))
	require.NoError(t, fetchModel(t, s, m))
	assert.Len(t, mirror.asked(), 1)
	assert.Contains(t, out.String(), "Fetching a: 100%")
	whole := string(content) + "tail"
	for _, damaged := range []string{"", whole[:1000], string(content), whole + "x", "W" + whole[1:]} {
		require.NoError(t, os.WriteFile(path, []byte(damaged), 0o600))
		assert.False(t, s.Has(m))
		require.NoError(t, fetchModel(t, s, m))
		assert.True(t, s.Has(m))
	}
}

func TestABrokenDownloadResumes(t *testing.T) {
	mirror := newMirror(t, func(n int, w http.ResponseWriter, r *http.Request) {
		if n > 1 {
			serveContent(w, r)
			return
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		_, _ = w.Write(content[:1234])
	})
	s, _ := newStore(t, t.TempDir())
	require.NoError(t, fetchModel(t, s, model("a")))
	assert.Equal(t, []string{"", "bytes=1234-"}, mirror.asked())
}

func TestWhatAnEarlierRunLeftIsChecked(t *testing.T) {
	noRanges := func(_ int, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	for _, handle := range []func(int, http.ResponseWriter, *http.Request){honest, noRanges} {
		newMirror(t, handle)
		for _, left := range []string{"wrong", string(content[:99]), string(content) + "tail and more"} {
			s, _ := newStore(t, t.TempDir())
			require.NoError(t, os.MkdirAll(s.Path(model("a")), 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(s.Path(model("a")), "net.onnx.part"), []byte(left), 0o600))
			require.NoError(t, fetchModel(t, s, model("a")))
			assert.True(t, s.Has(model("a")))
		}
	}
}

func TestAFailureNamesItsCause(t *testing.T) {
	for cause, handle := range map[string]func(int, http.ResponseWriter, *http.Request){
		"wrong checksum": func(_ int, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) },
		"404":            func(_ int, w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) },
		"503":            func(_ int, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"sent nothing":   func(_ int, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		newMirror(t, handle)
		s, _ := newStore(t, t.TempDir())
		if cause == "sent nothing" {
			s.stall = 20 * time.Millisecond
		}
		assert.ErrorContains(t, fetchModel(t, s, model("a")), cause)
		assert.False(t, s.Has(model("a")))
	}
}

func TestStoresThatShareAFolderDownloadOnce(t *testing.T) {
	mirror, dir := newMirror(t, honest), t.TempDir()
	var group errgroup.Group
	for range 4 {
		s, _ := newStore(t, dir)
		group.Go(func() error { return fetchModel(t, s, model("a")) })
	}
	require.NoError(t, group.Wait())
	assert.Len(t, mirror.asked(), 1)
}

func TestSetupGoesOnAfterAFailure(t *testing.T) {
	newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/gone/net.onnx" {
			http.NotFound(w, r)
		} else {
			serveContent(w, r)
		}
	})
	s, out := newStore(t, t.TempDir())
	gone := model("gone")
	assert.ErrorContains(t, s.setup(t.Context(), []Model{gone, model("a")}, []Model{model("b")}), "cannot fetch gone")
	assert.True(t, s.Has(model("a")) && s.Has(model("b")))
	require.NoError(t, s.setup(t.Context(), nil, []Model{gone, model("c")}))
	assert.Contains(t, out.String(), "Another voice will stand in")
	assert.Error(t, s.setup(t.Context(), nil, []Model{gone}))
}

func TestAFileBesideTheProgramGoesBeforeGitHub(t *testing.T) {
	mirror, m := newMirror(t, honest), model("a")
	m.files[0].github, m.files[0].tail = true, nil
	for requests, beside := range [][]byte{content, []byte("another version")} {
		s, _ := newStore(t, t.TempDir())
		s.hub = "offline://hub"
		require.NoError(t, os.WriteFile(filepath.Join(s.beside, "net.onnx"), beside, 0o600))
		require.NoError(t, fetchModel(t, s, m))
		assert.Len(t, mirror.asked(), requests)
	}
}

func TestPronunciationComesFromTheSystemOrTheRelease(t *testing.T) {
	if _, err := exec.LookPath("bzip2"); err != nil || testing.Short() {
		t.Skip("this test needs bzip2")
	}
	source, made := filepath.Join(t.TempDir(), espeakFolder), espeakData{}
	for _, name := range espeakFiles {
		made[name] = []byte("made-up " + name)
	}
	made["phondata"], made["en_dict"] = []byte("\x01\x48\x01\x00 sounds"), []byte("\x00\x04\x00\x00\x08\x00\x00\x00 rules")
	require.NoError(t, made.write(source))
	archive, err := exec.Command("tar", "-cjf", "-", "-C", filepath.Dir(source), espeakFolder).Output()
	require.NoError(t, err)
	mirror := newMirror(t, func(n int, w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/"+espeakArchive, r.URL.Path)
		_, _ = w.Write(archive[:min(len(archive), n*(len(archive)-20))])
	})

	s, _ := newStore(t, t.TempDir())
	s.system = []string{t.TempDir(), source}
	require.NoError(t, fetchModel(t, s, Pronunciation))
	assert.Empty(t, mirror.asked())

	s.system = nil
	require.NoError(t, os.Truncate(filepath.Join(s.Path(Pronunciation), "phontab"), 9))
	require.ErrorContains(t, fetchModel(t, s, Pronunciation), "the archive is damaged")
	require.NoError(t, fetchModel(t, s, Pronunciation))
	assert.Equal(t, made, readEspeak(s.Path(Pronunciation)))
	assert.True(t, s.Has(Pronunciation))
}
