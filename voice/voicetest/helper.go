package voicetest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"

	"wireface/data"
	"wireface/voice/models"
	"wireface/voice/sound"
)

// Rate is the sample rate of all sound that the rig takes and gives.
const Rate = 16000

// userVoice is the one that Claude, Codex and OpenCode do not have.
const userVoice = "ljspeech"

// These are found before any test moves its home folder.
var (
	environment   = os.Environ()
	modelsDir, _  = data.Models() // without a folder, the models are missing
	cacheDir, _   = os.UserCacheDir()
	packageDir, _ = os.Getwd()
	synthesised   sync.Map
	missingModel  = sync.OnceValue(findMissingModel)
	program       = sync.OnceValues(build)
)

// Helper is the path of a wireface-voice program.
type Helper string

// Build returns wireface-voice, built from this checkout. It skips the test under -short, and when
// the speech models are not installed.
func Build(t testing.TB) Helper {
	t.Helper()
	if testing.Short() {
		t.Skip("this test needs the speech models")
	}
	if title := missingModel(); title != "" {
		t.Skipf("%s is not installed: run \"wireface setup\"", title)
	}
	path, err := program()
	require.NoError(t, err)
	return Helper(path)
}

// findMissingModel asks for two voices only, as they can stand in for the others.
func findMissingModel() string {
	store := models.Open(modelsDir, io.Discard)
	user, _ := models.Voice(userVoice)
	for _, m := range []models.Model{models.Detector, models.Recogniser, models.Pronunciation, models.Voices[0], user} {
		if !store.Has(m) {
			return m.Title
		}
	}
	return ""
}

// build keeps the program with the test tools, where go build finds it up to date the next time.
func build() (string, error) {
	dir := filepath.Join(cmp.Or(os.Getenv("WIREFACE_TEST_TOOLS"), filepath.Join(cacheDir, "wireface", "test-tools")), "voice")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", dir, "wireface/cmd/wireface-voice")
	cmd.Dir, cmd.Env = packageDir, append(slices.Clip(environment), "CGO_ENABLED=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build wireface-voice: %w\n%s", err, out)
	}
	return exec.LookPath(filepath.Join(dir, "wireface-voice"))
}

// Env returns the variables that give a process the installed models, steady voices, and mirrors
// that cannot be dialled.
func (Helper) Env() []string {
	return []string{"WIREFACE_MODELS=" + modelsDir, "WIREFACE_STEADY_VOICES=1", "HF_ENDPOINT=offline://hub", "WIREFACE_GITHUB=offline://github"}
}

// Command returns a command that runs the program with Env.
func (h Helper) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(string(h), args...)
	cmd.Env = append(os.Environ(), h.Env()...)
	return cmd
}

// Synthesise returns the user's saying of a text, which is the same each time.
func (h Helper) Synthesise(t testing.TB, text string) []float32 {
	t.Helper()
	if samples, ok := synthesised.Load(text); ok {
		return slices.Clone(samples.([]float32))
	}
	samples, err := sound.ReadWAV(bytes.NewReader(output(t, h.Command("synthesise", "--", userVoice, text))), Rate)
	require.NoError(t, err)
	synthesised.Store(text, slices.Clone(samples))
	return samples
}

// Transcribe returns the text of each WAV file.
func (h Helper) Transcribe(t testing.TB, paths ...string) (texts []string) {
	t.Helper()
	for line := range strings.Lines(string(output(t, h.Command(append([]string{"transcribe"}, paths...)...)))) {
		_, text, _ := strings.Cut(line, "\t")
		texts = append(texts, strings.TrimSpace(text))
	}
	require.Len(t, texts, len(paths))
	return texts
}

// WriteWAV stores samples at Rate in a temporary file, and returns its path.
func WriteWAV(t testing.TB, samples []float32) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "sound.wav"))
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, sound.WriteWAV(file, samples, Rate))
	return file.Name()
}
