package echo

import (
	"math"
	"slices"
	"time"
)

// frameTime is the length of a frame. The other lengths are in frames.
const frameTime = 32 * time.Millisecond

const (
	// delays is how late an echo can be: 500 ms, and the buffers of both devices.
	delays = 24
	// reach is how long after a sound its echo and reverberation may still be heard.
	reach = (delays + 5) * frameTime
	// history is how much is compared, and evidence how much loud playback it takes to learn from it.
	history, evidence = 110, 20
	loud              = 0.02
	// Levels that correlate this well show an echo path, and this well might be one.
	coupled, alike = 0.75, 0.6
	// A sound this many times the expected level is someone else's.
	margin = 1.6
	// decay is the share of an echo's level that the room still holds a frame later.
	decay = 0.72
)

// Monitor follows one microphone frame by frame, and learns whether and how it hears the speaker.
// It is not safe for concurrent use.
type Monitor struct {
	playback *Playback
	frames   []frame
	// The echo path, if gain is not zero: it was last measured at measured.
	delay    int
	gain     float64
	measured time.Time
	// expected is the level of the echo in the latest frame.
	expected float64
	// unheard counts the loud frames played since the microphone last heard speech, and hiss is its
	// highest level during them. Once there are enough it is deaf to the speaker, at deafBelow.
	unheard         int
	hiss, deafBelow float64
	deaf            bool
}

type frame struct {
	at            time.Time
	heard, played float64
}

// NewMonitor returns a Monitor that knows nothing yet, and so suspects everything near playback.
func NewMonitor(p *Playback) *Monitor { return &Monitor{playback: p} }

// Playing reports whether a reply is being heard at a time.
func (m *Monitor) Playing(at time.Time) bool { return m.playback.playing(at) }

// Hear takes the next frame's level, and whether it sounds like speech. It reports whether the
// known echo accounts for all of the frame.
func (m *Monitor) Hear(at time.Time, level float64, speech bool) (echo bool) {
	m.frames = append(m.frames[max(0, len(m.frames)-history-delays):], frame{at, level, m.playback.level(at)})
	now := len(m.frames) - 1
	if m.loudFrames(now-delays-8, now) == 0 {
		m.expected, m.unheard, m.hiss = 0, 0, 0
		return false
	}
	m.learn(speech)
	near := max(m.played(now-m.delay-1), m.played(now-m.delay), m.played(now-m.delay+1))
	m.expected = max(m.expected*decay, m.gain*near)
	return level < margin*m.expected
}

func (m *Monitor) learn(speech bool) {
	now := len(m.frames) - 1
	from := max(0, now-history)
	// Only the latest reply counts: the user's question, or another device, came before it.
	for i, still := now, 0; i > from; i-- {
		if still++; m.frames[i].played > silent {
			still = 0
		} else if still > delays+8 {
			from = i + still - 2
			break
		}
	}
	delay, fit := m.bestDelay(from, now)
	if fit >= coupled {
		m.measure(from, delay)
	}
	if speech || fit >= alike {
		m.unheard, m.hiss = 0, 0
		return
	}
	// The detector is slow to rise, so the latest frames may yet prove to be speech.
	m.hiss = max(m.hiss, m.frames[max(0, now-3)].heard)
	if m.played(now-delays) > loud {
		m.unheard++
	}
	// Unheard playback proves nothing until the latest of echoes has had time to come.
	if m.unheard >= evidence && m.quietFor(delays+evidence) {
		m.deaf, m.deafBelow, m.gain = true, m.hiss, 0
	}
}

// measure takes the echo path from the frames since an index. A short reply is too little to learn
// it from, but can confirm the one that is known.
func (m *Monitor) measure(from, delay int) {
	now := len(m.frames) - 1
	var gains []float64
	for i := from; i <= now; i++ {
		if played := m.played(i - delay); played > loud {
			gains = append(gains, m.frames[i].heard/played)
		}
	}
	if len(gains) < evidence/4 {
		return
	}
	slices.Sort(gains)
	switch gain := gains[len(gains)*6/10]; {
	case m.loudFrames(from, now-delay) >= evidence:
		m.delay, m.gain, m.measured, m.deaf = delay, gain, m.frames[now].at, false
	case max(delay-m.delay, m.delay-delay) <= 2 && gain > m.gain/2 && gain < 2*m.gain:
		m.measured = m.frames[now].at
	}
}

// quietFor reports whether none of the last n frames was louder than the hiss.
func (m *Monitor) quietFor(n int) bool {
	return !slices.ContainsFunc(m.frames[max(0, len(m.frames)-n):], func(f frame) bool { return f.heard > 2*m.hiss })
}

func (m *Monitor) played(i int) float64 {
	if i < 0 || i >= len(m.frames) {
		return 0
	}
	return m.frames[i].played
}

func (m *Monitor) loudFrames(from, to int) (n int) {
	for i := from; i <= to; i++ {
		if m.played(i) > loud {
			n++
		}
	}
	return n
}

// bestDelay returns the delay at which the played levels correlate best with those heard in a range
// of frames.
func (m *Monitor) bestDelay(from, to int) (delay int, fit float64) {
	from, to = max(0, from), min(to, len(m.frames)-1)
	for d := range delays + 1 {
		var n, x, y, xx, yy, xy float64
		for i := from; i <= to; i++ {
			a, b := math.Sqrt(m.frames[i].heard), math.Sqrt(m.played(i-d))
			n, x, y, xx, yy, xy = n+1, x+a, y+b, xx+a*a, yy+b*b, xy+a*b
		}
		if spread := (n*xx - x*x) * (n*yy - y*y); spread > 1e-12 {
			if r := (n*xy - x*y) / math.Sqrt(spread); r > fit {
				delay, fit = d, r
			}
		}
	}
	return delay, fit
}
