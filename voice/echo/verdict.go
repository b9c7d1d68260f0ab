package echo

import (
	"sort"
	"time"
)

// Verdict is how an utterance relates to playback. The first three fields are those of msg.Heard.
type Verdict struct {
	Over    bool
	Echo    string
	Foreign bool
	// Settled means that an utterance with no Echo can no longer turn out to have been one.
	Settled bool
}

// Judge gives the verdict on the speech between two times, by the frames heard so far.
func (m *Monitor) Judge(began, ended time.Time) Verdict {
	v := Verdict{Over: m.playback.playing(began), Foreign: m.playback.foreignAt(began)}
	words, latest := m.playback.during(began.Add(-reach), ended)
	if v.Settled = ended.After(latest.to.Add(reach)); words != "" && !m.cleared(began, ended, latest, v.Over) {
		v.Echo = words
	}
	return v
}

// cleared reports whether there is evidence that speech near the latest line is not its echo.
func (m *Monitor) cleared(began, ended time.Time, latest line, over bool) bool {
	const (
		// twin is the correlation that a single word must have to count, as any two are somewhat alike.
		twin = 0.93
		// match is the correlation at which a short stretch of sound is taken for the line's echo.
		match = 0.8
		// Speech is this many times louder than what the microphone heard just before it.
		rise = 3
	)
	first, last := m.index(began), m.index(ended)
	peak := 0.0
	for _, f := range m.frames[first:last] {
		peak = max(peak, f.heard)
	}
	_, fit := m.bestDelay(first-3, last+3)
	if fit >= twin && !ended.After(latest.to.Add(reach)) {
		return false
	}
	if !m.deaf {
		// The echo has ended, and then something louder has begun.
		delay, known := m.delay, m.measured.After(latest.to)
		if !known { // a short line cannot teach the path, but it can confirm the one that is known
			found, fit := m.bestDelay(m.index(latest.from)-3, first-1)
			delay, known = max(delay, found), m.gain > 0 && fit >= match && max(found-delay, delay-found) <= 2
		}
		echoEnd := latest.to.Add(time.Duration(delay+2) * frameTime)
		return known && began.After(echoEnd) && (first < 3 || peak > rise*m.frames[first-3].heard)
	}
	// The user may have changed from headphones to speakers, before this reply or during it.
	_, wide := m.bestDelay(first-delays, last+3)
	_, inner := m.bestDelay(first+1, last-1)
	return peak > rise*m.deafBelow && wide < alike && (!over || fit < alike && inner < match)
}

// index returns the first frame that begins at or after a time.
func (m *Monitor) index(t time.Time) int {
	return sort.Search(len(m.frames), func(i int) bool { return !m.frames[i].at.Before(t) })
}
