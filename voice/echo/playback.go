// Package echo tells which of the microphone's sound may be our own voice. It compares the levels
// of what is played and heard, and removes nothing from the sound.
package echo

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"time"
)

const (
	// Latency is about how long sound takes from the player to the ear.
	Latency = 100 * time.Millisecond
	// lineGap is the longest silence between two lines of one reply.
	lineGap = 700 * time.Millisecond
	// The words are kept for longer than any utterance lasts, and the levels while they can echo.
	wordsKept, levelsKept = 3 * time.Minute, 5 * time.Second
	silent                = 1e-4
)

// Playback is the record of what has been played lately. Its methods are safe for concurrent use.
type Playback struct {
	mu      sync.Mutex
	lines   []line
	blocks  []block
	foreign time.Time
}

type line struct {
	id       uint64
	text     string
	from, to time.Time
}

type block struct {
	at    time.Time
	level float64
}

// Played records that a short block of a line, with this level, went to the device at a time.
func (p *Playback) Played(id uint64, text string, at time.Time, length time.Duration, level float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.blocks) > 0 && at.Sub(p.blocks[0].at) > levelsKept {
		p.blocks = p.blocks[1:]
	}
	p.blocks = append(p.blocks, block{at, level})
	if n := len(p.lines); n == 0 || p.lines[n-1].id != id {
		p.lines = slices.DeleteFunc(p.lines, func(l line) bool { return at.Sub(l.to) > wordsKept })
		p.lines = append(p.lines, line{id: id, text: text, from: at})
	}
	p.lines[len(p.lines)-1].to = at.Add(length)
}

// Foreign records that speech which begins before a time may be another room's voice.
func (p *Playback) Foreign(until time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.foreign = until
}

func (p *Playback) foreignAt(t time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return t.Before(p.foreign)
}

// level returns the mean level of the blocks played in the frame that begins at a time. A frame
// in which the device asked for none has the level of the last one before it.
func (p *Playback) level(at time.Time) float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	index := func(t time.Time) int {
		return sort.Search(len(p.blocks), func(i int) bool { return !p.blocks[i].at.Before(t) })
	}
	from, to, sum := index(at), index(at.Add(frameTime)), 0.0
	if from == to {
		from = max(index(at.Add(-frameTime/2)), to-1)
	}
	for _, b := range p.blocks[from:to] {
		sum += b.level
	}
	return sum / float64(max(1, to-from))
}

// during returns the words that were played between two times, and when the last of them ended.
func (p *Playback) during(from, to time.Time) (words string, end time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var texts []string
	for _, l := range p.lines {
		if !l.to.Before(from) && !l.from.After(to) {
			texts, end = append(texts, l.text), l.to
		}
	}
	return strings.Join(texts, " "), end
}

// playing reports whether a reply was being heard at a time, counting the gaps between its lines.
func (p *Playback) playing(at time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, l := range p.lines {
		end := l.to.Add(Latency)
		if i+1 < len(p.lines) && p.lines[i+1].from.Sub(l.to) < lineGap {
			end = p.lines[i+1].from
		}
		if !at.Before(l.from) && !at.After(end) {
			return true
		}
	}
	return false
}
