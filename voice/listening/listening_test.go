package listening

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/voice/sound"
)

// guesses is a Model that hears any clip as these texts, with these probabilities. Its tokens are bytes.
type guesses map[string]float64

func (guesses) Vocabulary() *Vocabulary {
	v := &Vocabulary{pieces: make([]string, 128)}
	for b := byte(' '); b < 128; b++ {
		v.pieces[b] = string(b)
	}
	return v
}

func (g guesses) Encode([]float32) (Decoder, error) { return g, nil }
func (guesses) Close()                              {}

func (g guesses) Predict(tokens []int, n int) (rows [][]float32, _ error) {
	for end := len(tokens) - n + 1; end <= len(tokens); end++ {
		prefix, chances, row := "", make([]float64, 128), make([]float32, 128)
		for _, token := range tokens[:end] {
			prefix += string(rune(token))
		}
		for text, chance := range g {
			if rest, ok := strings.CutPrefix(text+string(rune(endToken)), prefix); ok {
				chances[rest[0]] += chance
			}
		}
		for token, chance := range chances {
			row[token] = float32(math.Log(chance + 1e-12))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// loudSound is a Detector that takes any sound for speech.
type loudSound struct{}

func (loudSound) Speech(frame []float32) (float32, error) { return min(1, 10*sound.Peak(frame)), nil }
func (loudSound) Reset()                                  {}

func hum(frames int) []float32 {
	samples := make([]float32, frames*FrameSize)
	for i := range samples {
		samples[i] = float32(0.2 + 0.1*math.Sin(float64(i)/700))
	}
	return samples
}

func TestScoresDecideTheWords(t *testing.T) {
	const word, sentence = 12, 130
	for _, c := range []struct {
		frames int
		heard  guesses
		want   Result
	}{
		{word, guesses{"Yes.": 0.5, "yes": 0.4, "No.": 0.001}, Result{"Yes.", true}},
		{word, guesses{"": 0.8, "Yes": 0.2}, Result{"Yes.", true}},
		{word, guesses{"": 0.99, "Yes": 0.01}, Result{}},
		{word, guesses{"Yes?": 1}, Result{"Yes?", true}},
		{word, guesses{"Yes.": 0.7, "No.": 0.3}, Result{"Yes.", false}},
		{word, guesses{"Yeah.": 0.8, "Nah.": 0.2}, Result{"Yeah.", false}},
		{word, guesses{"Yes, no.": 0.6, "Yes.": 0.4}, Result{"Yes, no.", true}},
		{word, guesses{"Stop stop": 0.6, "Stop.": 0.4}, Result{"Stop.", true}},
		{word, guesses{"Guess.": 0.9, "Yes.": 0.1}, Result{"Guess.", false}},
		{word, guesses{"Stuff": 0.9, "Stop": 0.1}, Result{"Stop.", true}},
		{word, guesses{"Cloud.": 0.98, "Claude": 0.02}, Result{"Claude.", false}},
		{sentence, guesses{"Go ahead.": 0.9, "No, go ahead.": 0.1}, Result{"Go ahead.", false}},
		{sentence, guesses{"Claude, yes.": 0.99, "Claude, no.": 0.01}, Result{"Claude, yes.", true}},
		{sentence, guesses{"Claude, yes.": 0.8, "Claude, no.": 0.2}, Result{"Claude, yes.", false}},
		{sentence, guesses{"Lord, run tests.": 0.99, "Claude, run": 0.01}, Result{"Claude, run tests.", true}},
		{sentence, guesses{"Hey Lord, look.": 0.99, "Hey Claude": 0.01}, Result{"Hey Claude, look.", true}},
		{sentence, guesses{"Cloud run it.": 0.8, "Cloud, run it.": 0.199, "Claude": 0.001}, Result{"Claude, run it.", false}},
		{sentence, guesses{"Lord, run tests.": 1}, Result{"Lord, run tests.", false}},
		{sentence, guesses{"Cloud storage is down.": 0.99, "Claude": 0.01}, Result{"Cloud storage is down.", false}},
		{sentence, guesses{"No, look.": 0.9, "Claude": 0.1}, Result{"No, look.", true}},
		{sentence, guesses{"Open code, look.": 1}, Result{"OpenCode, look.", true}},
		{sentence, guesses{"Claude two, look.": 1}, Result{"Claude two, look.", true}},
		{sentence, guesses{"Open code is it up.": 0.995, "Open code, is it up?": 0.005}, Result{"OpenCode, is it up?", true}},
		{sentence, guesses{"Open code is up.": 0.995, "Open code, is up.": 0.005}, Result{"OpenCode is up.", true}},
		{sentence, guesses{"Claude explained this.": 0.9, "Claude, explain this.": 0.1}, Result{"Claude, explain this.", true}},
		{sentence, guesses{"Cord run tests.": 0.98, "Claude, run tests.": 0.02}, Result{"Claude, run tests.", true}},
		{sentence, guesses{"Claude guess.": 0.6, "Claude, yes.": 0.4}, Result{"Claude guess.", true}},
		{sentence, guesses{"Open the code.": 0.8, "Open code": 0.2}, Result{"Open the code.", false}},
		{word, guesses{"Go ahead.": 0.1, "Ca": 0.09, "Da": 0.09, "Ea": 0.09, "Fa": 0.09, "Ha": 0.09, "Ia": 0.09, "Ja": 0.09,
			"Ka": 0.09, "La": 0.09, "Ma": 0.09}, Result{"Go ahead.", false}},
		{sentence, guesses{"Ha ha ha ha ha ha ha ha ha": 1}, Result{"Ha h", false}},
	} {
		got, err := Transcribe(hum(c.frames), loudSound{}, c.heard, []string{"Claude", "OpenCode", "Claude two"})
		require.NoError(t, err)
		assert.Equal(t, c.want, got, "%v", c.heard)
	}
}

func TestAStutterAddsNoWordToAnEcho(t *testing.T) {
	assert.Equal(t, "Codex code", withoutRepeats("Codex codex codex code", "Codex should stop."))
	assert.Equal(t, "stop, stop and wait", withoutRepeats("stop, stop and stop wait wait", "Stop, and stop."))
	assert.Equal(t, "very very slow", withoutRepeats("very very slow", ""))
}

func TestOurOwnWordsShowAnEcho(t *testing.T) {
	const played = "Wait, Codex should run the tests before Claude restarts it."
	assert.True(t, parrots("But before Claude restarts it.", played))
	assert.False(t, parrots("Wait.", played))
	assert.False(t, parrots("OpenCode, run the tests.", played))
}

func TestLongSpeechIsRecognisedInPieces(t *testing.T) {
	got, err := Transcribe(hum(int(time.Minute/FrameTime)), loudSound{}, guesses{"Yes.": 1}, nil)
	require.NoError(t, err)
	assert.Greater(t, strings.Count(got.Text, "Yes."), 2)
	assert.False(t, got.Sure)
}

func TestUtterancesEndBySilenceOrByTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		frames, reports := make(chan Frame), make(chan any, 16)
		l := NewListener(loudSound{}, guesses{"Hello.": 1}, nil, func() []string { return nil }, func(m any) { reports <- m })
		ctx, stop := context.WithCancel(t.Context())
		go func() { assert.NoError(t, l.Listen(ctx, frames)) }()
		feed := func(parts ...[]float32) (reported []any) {
			for samples := range slices.Chunk(slices.Concat(parts...), FrameSize) {
				frames <- Frame{samples, time.Now()}
				time.Sleep(FrameTime)
			}
			for synctest.Wait(); len(reports) > 0; {
				reported = append(reported, <-reports)
			}
			return reported
		}
		quiet := func(n int) []float32 { return make([]float32, n*FrameSize) }

		assert.Empty(t, feed(quiet(5), hum(1), quiet(20)), "a click")
		began := time.Now()
		assert.Equal(t, []any{msg.Hearing{Began: began}}, feed(hum(10), quiet(silence-1), hum(10)))
		ended := time.Now()
		assert.Equal(t, []any{msg.Heard{Text: "Hello.", Began: began, Ended: ended}}, feed(quiet(silence)))

		assert.Len(t, feed(hum(10)), 1)
		time.Sleep(2 * stall)
		assert.Equal(t, "Hello.", feed()[0].(msg.Heard).Text, "the frames stopped mid-word")

		assert.Len(t, feed(quiet(5), hum(10)), 1)
		stop()
		assert.Empty(t, feed()[0].(msg.Heard).Text, "the microphone was switched off")
	})
}
