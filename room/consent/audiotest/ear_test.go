//go:build cgo

package audiotest

import (
	"context"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/data"
	"wireface/voice/listening"
	"wireface/voice/listening/onnx"
	"wireface/voice/models"
	"wireface/voice/sound"
	"wireface/voice/speaking/piper"
)

// start is when each recording begins.
var start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// installed returns the store, or skips the test if it lacks one of these models.
func installed(t testing.TB, needed ...models.Model) *models.Store {
	t.Helper()
	if testing.Short() {
		t.Skip("this test needs the speech models")
	}
	dir, err := data.Models()
	require.NoError(t, err)
	store := models.Open(dir, io.Discard)
	for _, m := range needed {
		if !store.Has(m) {
			t.Skipf("%s is not installed: run \"wireface setup\"", m.Title)
		}
	}
	return store
}

// exact leaves no chance in a voice. At piper.Steady the samples still differ, enough to change a few texts.
const exact piper.Variation = 1e-20

// speaker says each text in the same way every time.
type speaker struct {
	name  string
	voice *piper.Voice
	said  map[string][]float32
}

func newSpeaker(t testing.TB, name string) *speaker {
	t.Helper()
	model, _ := models.Voice(name)
	voice, err := piper.Load(installed(t, model, models.Pronunciation), name, exact)
	require.NoError(t, err)
	return &speaker{name: name, voice: voice, said: map[string][]float32{}}
}

// say returns a text as sound, with no silence at its ends.
func (s *speaker) say(text string) []float32 {
	if s.said[text] == nil {
		samples := sound.Resample(s.voice.Synthesise(text, 1), models.VoiceRate, listening.Rate)
		faint := sound.Peak(samples) / 100
		for range 2 {
			samples = samples[slices.IndexFunc(samples, func(s float32) bool { return max(s, -s) > faint }):]
			slices.Reverse(samples)
		}
		s.said[text] = samples
	}
	return s.said[text]
}

func silence(d time.Duration) []float32 { return make([]float32, sound.Count(d, listening.Rate)) }

// ear is the listening pipeline of the voice service.
type ear struct {
	detector listening.Detector
	model    listening.Model
	// marker is a word to say after a recording. Results come in order, so when it is noticed they are all in.
	marker []float32
}

func newEar(t testing.TB, s *speaker) *ear {
	t.Helper()
	store := installed(t, models.Detector, models.Recogniser)
	detector, err := onnx.LoadSilero(store.Path(models.Detector))
	require.NoError(t, err)
	model, err := onnx.LoadMoonshine(store.Path(models.Recogniser))
	require.NoError(t, err)
	return &ear{detector: detector, model: model, marker: s.say("over and out")}
}

// hear returns the msg.Hearing and msg.Heard values that a recording gives in a quiet room.
func (e *ear) hear(t testing.TB, recording []float32) (reports []any) {
	t.Helper()
	const quiet = time.Second
	samples := slices.Concat(silence(quiet/2), recording, silence(quiet))
	end := start.Add(sound.Duration(len(samples), listening.Rate) - quiet/4)
	samples = append(samples, e.marker...)
	hiss := rand.New(rand.NewPCG(1, 1))
	for i := range samples {
		samples[i] += float32(hiss.NormFloat64()) / 5000
	}
	frames := make(chan listening.Frame, len(samples)/listening.FrameSize)
	for i := range cap(frames) {
		frames <- listening.Frame{Samples: samples[i*listening.FrameSize:][:listening.FrameSize], At: start.Add(time.Duration(i) * listening.FrameTime)}
	}

	ctx, finish := context.WithTimeout(t.Context(), 2*time.Minute)
	defer finish()
	detector := &countdown{Detector: e.detector, left: cap(frames), done: make(chan struct{})}
	listener := listening.NewListener(detector, e.model, nil, func() []string { return []string{"Claude", "Codex"} }, func(report any) {
		// Recognition waits for the last frame, so that which drafts it skips is not left to chance.
		select {
		case <-detector.done:
		case <-ctx.Done():
		}
		if h, ok := report.(msg.Hearing); ok && h.Began.After(end) {
			finish()
		} else if ctx.Err() == nil {
			reports = append(reports, report)
		}
	})
	require.NoError(t, listener.Listen(ctx, frames))
	require.ErrorIs(t, ctx.Err(), context.Canceled, "the marker was not noticed")
	return reports
}

// countdown is a Detector that closes done at its last frame.
type countdown struct {
	listening.Detector
	left int
	done chan struct{}
}

func (c *countdown) Speech(frame []float32) (float32, error) {
	if c.left--; c.left == 0 {
		close(c.done)
	}
	return c.Detector.Speech(frame)
}
