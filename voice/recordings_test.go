package voice_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/antzucaro/matchr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/data"
	"wireface/voice"
	"wireface/voice/listening"
	"wireface/voice/models"
	"wireface/voice/sound"
	"wireface/voice/voicetest"
)

// recordings returns the WAV files in one folder of the recordings that SPEECH names.
func recordings(b *testing.B, folder string) []string {
	if os.Getenv("SPEECH") == "" {
		b.Skip("SPEECH names no folder of recordings")
	}
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("SPEECH"), folder, "*.wav"))
	require.NotEmpty(b, paths, "SPEECH must be an absolute path with WAV files in %s", folder)
	return paths
}

func readWAV(t testing.TB, path string) []float32 {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	samples, err := sound.ReadWAV(file, listening.Rate)
	require.NoError(t, err)
	return samples
}

func loadEngine(t testing.TB) *voice.Engine {
	voicetest.Build(t) // skips without the models
	dir, err := data.Models()
	require.NoError(t, err)
	engine, err := voice.LoadEngine(t.Context(), models.Open(dir, io.Discard))
	require.NoError(t, err)
	return engine
}

var word = regexp.MustCompile(`[a-z0-9']+`)

func words(text string) []string { return word.FindAllString(strings.ToLower(text), -1) }

// plain is a text without its case and punctuation.
func plain(text string) string { return strings.Join(words(text), " ") }

// wordErrors is the edit distance between two texts, with each word taken as one letter.
func wordErrors(want, got string) int {
	letters := map[string]rune{}
	spell := func(text string) (spelled []rune) {
		for _, w := range words(text) {
			if letters[w] == 0 {
				letters[w] = rune('a' + len(letters))
			}
			spelled = append(spelled, letters[w])
		}
		return spelled
	}
	return matchr.Levenshtein(string(spell(want)), string(spell(got)))
}

// transcripts returns the words of each recording, by its file name.
func transcripts(b *testing.B) map[string]string {
	table, err := os.ReadFile(filepath.Join(os.Getenv("SPEECH"), "transcripts.tsv"))
	require.NoError(b, err)
	truth := map[string]string{}
	for line := range strings.Lines(string(table)) {
		path, text, _ := strings.Cut(line, "\t")
		truth[filepath.Base(path)] = text
	}
	return truth
}

func BenchmarkTranscribeSentences(b *testing.B) {
	paths, helper := recordings(b, "sentences"), voicetest.Build(b)
	truth := transcripts(b)
	var texts []string
	for b.Loop() {
		texts = helper.Transcribe(b, paths...)
	}
	errors, total, length := 0, 0, time.Duration(0)
	for i, path := range paths {
		errors += wordErrors(truth[filepath.Base(path)], texts[i])
		total += len(words(truth[filepath.Base(path)]))
		length += sound.Duration(len(readWAV(b, path)), listening.Rate)
	}
	rate := 100 * float64(errors) / float64(total)
	b.ReportMetric(rate, "%word-errors")
	b.ReportMetric(length.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
	assert.LessOrEqual(b, rate, 10.0, "word errors, in percent")
}

var (
	yesLike = regexp.MustCompile(`\b(yes|yeah|yep|yup|ok|okay|sure|alright|right|fine|allow|go|ahead)\b`)
	acts    = regexp.MustCompile(`^(yes|no|stop|wait|quiet)$|^(claude|codex|opencode|jarvis)\b`)
)

// BenchmarkSingleWords counts the clips that are heard as their word, and those heard as another
// that does something.
func BenchmarkSingleWords(b *testing.B) {
	recordings(b, "yes")
	engine := loadEngine(b)
	for _, folder := range []string{"yes", "no", "stop", "jarvis", "other", "noise"} {
		b.Run(folder, func(b *testing.B) {
			paths := recordings(b, folder)
			var counts map[string]float64
			for b.Loop() {
				counts = tally(b, engine, folder, paths)
			}
			b.ReportMetric(float64(len(paths)), "clips")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(paths)), "ms/clip")
			for unit, n := range counts {
				b.ReportMetric(n, unit)
			}
		})
	}
}

func tally(b *testing.B, engine *voice.Engine, folder string, paths []string) map[string]float64 {
	counts := map[string]float64{}
	for _, path := range paths {
		heard, err := engine.Transcribe(readWAV(b, path), []string{"Claude", "Codex", "OpenCode", "Jarvis"})
		require.NoError(b, err)
		switch text := strings.Replace(plain(heard.Text), "yeah", "yes", 1); {
		case text == folder && heard.Sure:
			counts["sure"]++
		case text == folder:
			counts["unsure"]++
		case folder != "yes" && heard.Sure && yesLike.MatchString(text):
			b.Errorf("%s is a sure %q", path, heard.Text)
		case folder == "noise" && text != "":
			b.Errorf("%s has the words %q", path, heard.Text)
		case acts.MatchString(text):
			counts["other-command"]++
		}
		if testing.Verbose() && folder != "noise" && (plain(heard.Text) != folder || !heard.Sure) {
			b.Logf("%s: %+v", filepath.Base(path), heard)
		}
	}
	return counts
}
