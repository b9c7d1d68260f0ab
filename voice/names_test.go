package voice_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/data"
	"wireface/room/intent"
	"wireface/voice"
	"wireface/voice/listening"
	"wireface/voice/models"
	"wireface/voice/sound"
	"wireface/voice/speaking"
	"wireface/voice/voicetest"
)

var called = []intent.Face{{ID: "claude", Name: "Claude"}, {ID: "codex", Name: "Codex"}, {ID: "opencode", Name: "OpenCode"}}

// addressee returns the face that a room takes a clip to address, and the text that it hears.
func addressee(t testing.TB, engine *voice.Engine, samples []float32) (face, text string) {
	heard, err := engine.Transcribe(samples, []string{"Claude", "Codex", "Open Code"})
	require.NoError(t, err)
	return intent.NewNames(called).Read(heard.Text).To, heard.Text
}

func TestANameIsAnAddressOnlyWhenSaidAsOne(t *testing.T) {
	helper, engine := voicetest.Build(t), loadEngine(t)
	for said, want := range map[string]string{
		"Open Code, is the window open?": "opencode",
		"Claude, does it compile?":       "claude",
		"Codex wrote this function.":     "",
		"Cloud storage is down.":         "",
		"Open the code.":                 "",
	} {
		got, text := addressee(t, engine, helper.Synthesise(t, said))
		assert.Equal(t, want, got, "%q was heard as %q", said, text)
	}
}

// BenchmarkNames counts the addresses that are missed in each voice, and those heard where none was made.
func BenchmarkNames(b *testing.B) {
	engine := loadEngine(b)
	dir, err := data.Models()
	require.NoError(b, err)
	sentences := map[string]string{}
	for _, text := range []string{"Cloud costs went up.", "Close it and try again.", "Could we ship today?", "Code review is next.",
		"Open a new branch.", "Claude was right.", "Codex is the faster one.", "Open Code has the answer.", "Clone.", "Cold."} {
		sentences[text] = ""
	}
	for _, face := range called {
		for _, rest := range []string{".", ", open the log file.", " how does this work?", ", is the server running?",
			" check the imports.", ", did the tests pass?", ", my branch will not merge."} {
			sentences[intent.Spoken(face)[0]+rest] = face.ID
		}
	}
	for _, m := range models.Voices {
		b.Run(m.Name, func(b *testing.B) {
			b.Chdir(dir) // loading a voice moves the process there
			store := models.Open(dir, io.Discard)
			require.True(b, store.Has(m), `run "wireface setup"`)
			speaker, err := voice.LoadVoice(store, m.Name)
			require.NoError(b, err)
			var missed, wrong float64
			for b.Loop() {
				missed, wrong = misaddressed(b, engine, speaker, sentences)
			}
			b.ReportMetric(float64(len(sentences)), "clips")
			b.ReportMetric(missed, "missed")
			b.ReportMetric(wrong, "wrong")
		})
	}
}

func misaddressed(b *testing.B, engine *voice.Engine, speaker speaking.Synthesiser, sentences map[string]string) (missed, wrong float64) {
	for said, want := range sentences {
		switch got, _ := addressee(b, engine, sound.Resample(speaker.Synthesise(said, 1), speaking.Rate, listening.Rate)); got {
		case want:
		case "":
			missed++
		default:
			wrong++
		}
	}
	return missed, wrong
}
