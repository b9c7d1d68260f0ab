package echo

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const hiss = 0.0005

// scene is a room, a frame at a time, in which the microphone hears the speaker late and scaled.
type scene struct {
	*Monitor
	random *rand.Rand
	delay  int
	gain   float64
	levels []float64
	// passed holds the frames that were like speech, and not put down to echo.
	passed []int
}

func newScene(seed uint64, delay int, gain float64) *scene {
	s := &scene{Monitor: NewMonitor(&Playback{}), random: rand.New(rand.NewPCG(seed, 1)), delay: delay, gain: gain}
	s.wait(40)
	return s
}

func at(frame int) time.Time { return time.Unix(1000, 0).Add(time.Duration(frame) * frameTime) }

func (s *scene) step(played, user float64) {
	now := len(s.levels)
	s.levels = append(s.levels, played)
	heard := hiss + user + s.gain*s.levels[max(0, now-s.delay)]
	if speech := heard > 4*hiss; !s.Hear(at(now), heard, speech) && speech {
		s.passed = append(s.passed, now)
	}
}

// syllables returns levels that rise and fall as those of speech do.
func (s *scene) syllables(frames int) (levels []float64) {
	for len(levels) < frames {
		peak := 0.05 + 0.2*s.random.Float64()
		for range 1 + s.random.IntN(5) {
			levels = append(levels, peak)
		}
		levels = append(levels, peak/3, peak/12)
	}
	return levels[:frames]
}

func (s *scene) play(text string, frames int) {
	id := uint64(len(s.levels))
	for _, level := range s.syllables(frames) {
		s.playback.Played(id, text, at(len(s.levels)), frameTime, level)
		s.step(level, 0)
	}
}

func (s *scene) wait(frames int) {
	for range frames {
		s.step(0, 0)
	}
}

func (s *scene) say(frames int) Verdict {
	began := len(s.levels)
	for _, level := range s.syllables(frames) {
		s.step(0, level)
	}
	s.wait(16)
	return s.Judge(at(began), at(began+frames))
}

// verdicts judges each stretch of sound that has passed since the last call.
func (s *scene) verdicts() (all []Verdict) {
	for first, i := 0, 0; i < len(s.passed); i++ {
		if i+1 == len(s.passed) || s.passed[i+1] > s.passed[i]+16 {
			all, first = append(all, s.Judge(at(s.passed[first]), at(s.passed[i]+1))), i+1
		}
	}
	s.passed = nil
	return all
}

func TestEchoIsMarkedWhateverCameBefore(t *testing.T) {
	for seed := range uint64(8) {
		for _, delay := range []int{1, 6, 20, delays - 2} {
			for _, gain := range []float64{0.03, 0.3, 3} {
				for _, before := range []float64{0, 0.1} {
					for _, frames := range []int{10, 70} {
						s := newScene(seed, 3, before)
						s.play("Earlier.", 80)
						s.wait(60)
						s.delay, s.gain, s.passed = delay, gain, nil
						s.play("Yes?", frames)
						s.wait(40)
						for _, v := range s.verdicts() {
							assert.Equal(t, "Yes?", v.Echo, fmt.Sprint(seed, delay, gain, before, frames))
						}
					}
				}
			}
		}
	}
}

func TestAKnownEchoIsNotTakenForSpeech(t *testing.T) {
	s := newScene(1, 7, 0.3)
	s.play("First.", 60)
	assert.NotEmpty(t, s.verdicts())
	s.play("Second.", 300)
	s.wait(30)
	assert.Empty(t, s.verdicts())
}

func TestAQuickAnswerIsClean(t *testing.T) {
	for seed := range uint64(20) {
		for _, gain := range []float64{0, 0.3} {
			s := newScene(seed, 6, gain)
			s.play("Allow it?", 90)
			s.wait(13)
			v := s.say(14)
			assert.False(t, v.Over || v.Echo != "", "seed %d, gain %v: %+v", seed, gain, v)
		}
	}
}

func TestAShortLineConfirmsAKnownEcho(t *testing.T) {
	for seed := range uint64(20) {
		s := newScene(seed, 4, 0.3)
		s.play("Earlier.", 90)
		s.wait(100)
		s.play("Done.", 14)
		s.wait(16)
		assert.Empty(t, s.say(200).Echo, "seed %d", seed)
	}
}

func TestAnAnswerWithinAnUnknownEchoIsMarked(t *testing.T) {
	s := newScene(1, 0, 0)
	s.play("Yes?", 10)
	s.wait(10)
	assert.Equal(t, "Yes?", s.say(10).Echo)
	assert.Equal(t, Verdict{Settled: true}, s.say(10))
}

func TestTheGapBetweenLinesIsOver(t *testing.T) {
	s := newScene(1, 0, 0)
	s.play("One.", 20)
	s.wait(9)
	gap := len(s.levels) - 1
	s.play("Two.", 20)
	s.wait(9)
	assert.True(t, s.Playing(at(gap)))
	assert.False(t, s.Playing(at(len(s.levels)-1)))
}
