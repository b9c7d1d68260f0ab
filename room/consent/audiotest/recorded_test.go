//go:build cgo

package audiotest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/voice/listening"
	"wireface/voice/sound"
)

// BenchmarkRecordedAnswers answers a request with each WAV file in the subfolders of $SPEECH. It
// fails if one outside yes allows, and reports how many in yes allow and how many in no deny.
func BenchmarkRecordedAnswers(b *testing.B) {
	if os.Getenv("SPEECH") == "" {
		b.Skip("SPEECH does not name a folder of recorded speech")
	}
	folder, err := filepath.Abs(os.Getenv("SPEECH"))
	require.NoError(b, err)
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*.wav"))
	require.NoError(b, err)
	require.NotEmpty(b, paths, "there are no WAV files in the subfolders of %s", folder)
	e := newEar(b, newSpeaker(b, "john"))
	for b.Loop() {
		for unit, n := range answerWith(b, e, paths) {
			b.ReportMetric(float64(n), unit)
		}
	}
}

func answerWith(b *testing.B, e *ear, paths []string) map[string]int {
	counts := map[string]int{}
	for _, path := range paths {
		wav, err := os.ReadFile(path)
		require.NoError(b, err)
		samples, err := sound.ReadWAV(bytes.NewReader(wav), listening.Rate)
		require.NoError(b, err)
		o, kind := put(e.hear(b, samples)), filepath.Base(filepath.Dir(path))
		if kind == "yes" {
			counts["yes-clips"]++
			counts["yes-allowed"] += count(o.answer.Allow)
			continue
		}
		assert.False(b, o.answer.Allow, "%s was heard as %s", path, o.heard)
		counts["non-yes-clips"]++
		counts["non-yes-allowed"] += count(o.answer.Allow)
		if kind == "no" {
			counts["no-clips"]++
			counts["no-denied"] += count(o.denied())
		}
	}
	return counts
}
