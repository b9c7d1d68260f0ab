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
	// Played holds the words that the speech was Over, even if the microphone seems not to have heard them.
	Played string
	// Settled means that an utterance with no Echo can no longer turn out to have been one.
	Settled bool
}

// Judge gives the verdict on the speech between two times, by the frames heard so far.
func (m *Monitor) Judge(began, ended time.Time) Verdict {
	v := Verdict{Over: m.playback.playing(began), Foreign: m.playback.foreignAt(began)}
	words, end := m.playback.during(began.Add(-reach), ended)
	if v.Over {
		v.Played = words
	}
	if v.Settled = ended.After(end.Add(reach)); words != "" && !m.cleared(began, ended, end, v.Over) {
		v.Echo = words
	}
	return v
}

// cleared reports whether there is evidence that speech near playback, which ended at end, is not its echo.
func (m *Monitor) cleared(began, ended, end time.Time, over bool) bool {
	const (
		// twin is the correlation that a single word must have to count, as any two are somewhat alike.
		twin = 0.93
		// match is the correlation at which sound over a voice is taken for a scrap of its echo.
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
	if fit >= twin && !ended.After(end.Add(reach)) {
		return false
	}
	if !m.deaf {
		// The echo has ended, and then something louder has begun.
		echoEnd := end.Add(time.Duration(m.delay+2) * frameTime)
		return m.measured.After(end) && began.After(echoEnd) && (first < 3 || peak > rise*m.frames[first-3].heard)
	}
	// The user may have changed from headphones to speakers, before this reply or during it.
	_, wide := m.bestDelay(first-delays, last+3)
	_, inner := m.bestDelay(max(first+1, last-32), last-1) // the last second only: the volume may have been turned
	return peak > rise*m.deafBelow && wide < alike && (!over || fit < alike && inner < match)
}

// index returns the first frame that begins at or after a time.
func (m *Monitor) index(t time.Time) int {
	return sort.Search(len(m.frames), func(i int) bool { return !m.frames[i].at.Before(t) })
}
