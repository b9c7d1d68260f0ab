// Package speaking gives each face a voice, prepares text for it and plays the lines in turn. The
// synthesiser is behind an interface, so nothing here needs cgo.
package speaking

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"wireface/voice/models"
)

// Timbre is how a face sounds: a voice, at a multiple of its own pitch.
type Timbre struct {
	Voice string  `json:"voice"`
	Pitch float64 `json:"pitch"`
}

// reserved are the timbres that no other face gets.
var reserved = map[string]Timbre{"claude": {"john", 1}, "codex": {"kristin", 1}, "opencode": {"bryce", 1}}

var pitches = []float64{1, 0.9, 1.11, 0.81, 1.23}

// Casting remembers the timbre of each face that has been in a room.
type Casting map[string]Timbre

// Cast gives each of the faces that are present a timbre of its own, as long as there are enough.
// A face keeps the one it has had, unless a face that joined earlier is using it.
func (c Casting) Cast(present []string) {
	var taken []Timbre
	var newcomers []string
	for _, face := range present {
		t, known := reserved[face]
		if !known {
			t = c[face]
			_, exists := models.Voice(t.Voice)
			known = exists && slices.Contains(pitches, t.Pitch) && !slices.Contains(taken, t)
		}
		if known {
			c[face], taken = t, append(taken, t)
		} else {
			newcomers = append(newcomers, face)
		}
	}
	for _, face := range slices.Sorted(slices.Values(newcomers)) {
		c[face] = choose(face, taken, slices.Collect(maps.Values(c)))
		taken = append(taken, c[face])
	}
}

// choose prefers a timbre that nobody has, in a voice that few have, near its own pitch. Among
// equals the face's name decides, so that it sounds the same in any room where it can.
func choose(face string, taken, remembered []Timbre) Timbre {
	var free []Timbre
	for _, v := range models.Voices {
		for _, pitch := range pitches {
			if t := (Timbre{v.Name, pitch}); !slices.Contains(slices.Collect(maps.Values(reserved)), t) {
				free = append(free, t)
			}
		}
	}
	cost := func(t Timbre) (n int) {
		for _, other := range taken {
			if other == t {
				n += 1000
			} else if other.Voice == t.Voice {
				n += 2
			}
		}
		if slices.Contains(remembered, t) {
			n += 2
		}
		return n + slices.Index(pitches, t.Pitch)/3*3
	}
	lot := func(t Timbre) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, face, t))) }
	return slices.MinFunc(free, func(a, b Timbre) int { return cmp.Or(cmp.Compare(cost(a), cost(b)), cmp.Compare(lot(a), lot(b))) })
}

// StandIn returns the timbre in another voice, shifted so that it is not taken for that voice's own.
func (t Timbre) StandIn(voice string) Timbre {
	shifts := []float64{0.85, 1.17, 0.94, 1.06}
	i := slices.IndexFunc(models.Voices, func(m models.Model) bool { return m.Name == t.Voice })
	return Timbre{voice, t.Pitch * shifts[max(i, 0)%len(shifts)]}
}
