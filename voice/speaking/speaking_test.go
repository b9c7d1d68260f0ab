package speaking

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/voice/echo"
	"wireface/voice/sound"
)

func cast(arrivals ...string) Casting {
	c := Casting{}
	for i := range arrivals {
		c.Cast(arrivals[:i+1])
	}
	return c
}

func distinct[T comparable](c Casting, of func(Timbre) T) int {
	seen := map[T]bool{}
	for _, t := range c {
		seen[of(t)] = true
	}
	return len(seen)
}

func TestFacesGetVoicesOfTheirOwn(t *testing.T) {
	voice := func(t Timbre) string { return t.Voice }
	usual := cast("claude", "codex", "opencode")
	assert.Equal(t, usual, cast("opencode", "claude", "codex"))
	assert.Equal(t, 3, distinct(usual, voice))
	assert.Equal(t, 4, distinct(cast("ann", "bob", "cy", "di"), voice))

	var many []string
	for i := range 17 {
		many = append(many, fmt.Sprint("face", i))
	}
	crowd := cast(append(many, "claude", "codex", "opencode")...)
	assert.Equal(t, 20, distinct(crowd, func(t Timbre) Timbre { return t }))
	assert.Equal(t, usual["codex"], crowd["codex"])
}

func TestAFaceKeepsItsVoice(t *testing.T) {
	c := cast("ann", "bob", "cy")
	before := maps.Clone(c)
	c.Cast([]string{"cy"})
	c.Cast([]string{"cy", "bob", "ann"})
	assert.Equal(t, before, c)
	c["ann"] = Timbre{"../elsewhere", 0}
	c.Cast([]string{"ann"})
	assert.Contains(t, pitches, c["ann"].Pitch)
}

func TestClauses(t *testing.T) {
	for text, want := range map[string][]string{
		"Yes, the tests pass.": {"Yes, the tests pass."},
		"The build has finished, and all of the tests, old and new, are passing.": {
			"The build has finished,", "and all of the tests, old and new, are passing.",
		},
		"Café\x00 [[a]] isn’t 日本": {"Cafe a isn't"},
		"":                        nil, "?! — ***": nil, "Привет": nil,
	} {
		assert.Equal(t, want, clauses(text))
	}
	parts := clauses(strings.Repeat("x", 5000))
	assert.Equal(t, 5000, strings.Count(strings.Join(parts, ""), "x"))
	for _, part := range parts {
		assert.LessOrEqual(t, len(part), longestClause)
	}
}

// hum says any text as a second of sound between two of silence.
type hum struct{}

func (hum) Synthesise(_ string, speed float64) []float32 {
	return slices.Concat(make([]float32, Rate), slices.Repeat([]float32{0.9}, int(Rate/speed)), make([]float32, Rate))
}

func TestRenderTrimsLevelsAndKeepsThePace(t *testing.T) {
	for _, pitch := range pitches {
		var got []float32
		Render(hum{}, pitch, "Hello.", func(s []float32) bool { got = s; return true })
		assert.InEpsilon(t, Rate, len(got), 0.06)
		assert.InEpsilon(t, level, sound.Level(got), 0.01)
	}
}

func TestPlayerLeavesGapsDucksAndHushes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPlayer(&echo.Playback{})
		// play drives the device until a line of half a second is over.
		play := func(ctx context.Context, face string, each func(played int)) (out []float32, err error) {
			clauses, done := make(chan []float32, 1), make(chan error, 1)
			clauses <- slices.Repeat([]float32{0.5}, Rate/2)
			close(clauses)
			go func() { done <- p.Play(ctx, msg.Line{Face: face}, clauses) }()
			for synctest.Wait(); len(done) == 0; synctest.Wait() {
				block := make([]float32, Rate/100)
				p.Fill(block)
				out = append(out, block...)
				each(len(out))
				time.Sleep(10 * time.Millisecond)
			}
			return out, <-done
		}
		silence := func(out []float32) time.Duration { return sound.Duration(slices.Index(out, 0.5), Rate) }
		first, err := play(t.Context(), "a", func(int) {})
		require.NoError(t, err)
		assert.Zero(t, silence(first))
		assert.GreaterOrEqual(t, sound.Duration(len(first), Rate), 490*time.Millisecond+echo.Latency)
		for i, gap := range []time.Duration{faceGap, sentenceGap} {
			out, _ := play(t.Context(), "b", func(int) {})
			assert.InDelta(t, gap-echo.Latency, silence(out), float64(20*time.Millisecond), i)
		}

		p.Duck()
		ctx, hush := context.WithCancel(t.Context())
		out, err := play(ctx, "b", func(played int) {
			if played > Rate/3 {
				hush()
			}
		})
		require.ErrorIs(t, err, context.Canceled)
		assert.InDelta(t, 0.5*duckGain, out[len(out)-1], 1e-3)
		p.Fill(out)
		assert.Zero(t, sound.Peak(out))
	})
}
