// Package intent says what an utterance means: whom it addresses, whether it stops the room, and
// whether it answers a permission request. It reads typed text and the output of a recogniser,
// which often has no commas, and is pure: no clock, no I/O.
package intent

import (
	"slices"
	"strings"
)

const (
	// maxNameBytes bounds a name, and so the words that are compared with names.
	maxNameBytes = 200
	// maxPadding is how far into an utterance, in words, a name is looked for.
	maxPadding = 32
)

// Names knows the faces of a room. It does not change, and a nil *Names knows none.
type Names struct {
	// bySpelling and bySound give a face's id. Of two faces with one key, the first has it.
	bySpelling, bySound map[string]string
	// forms are the ways to say each face's name, by id.
	forms map[string][][]word
	// longest is the most words that a name may be heard as.
	longest int
}

// NewNames returns the names of these faces.
func NewNames(faces []Face) *Names {
	n := &Names{bySpelling: map[string]string{}, bySound: map[string]string{}, forms: map[string][][]word{}}
	for _, f := range slices.Backward(faces) {
		for _, name := range f.names() {
			for _, form := range [][]word{split(name), split(say(name))} {
				if len(form) > 0 {
					n.bySpelling[spelling(form)], n.bySound[sound(form)] = f.ID, f.ID
					n.forms[f.ID] = append(n.forms[f.ID], form)
					n.longest = max(n.longest, len(form)+1)
				}
			}
		}
	}
	return n
}

// call is a run of words that names a face, or everyone.
type call struct {
	to              string
	size            int
	alike, everyone bool
	// ordinary means that the words have an everyday meaning too: "open code".
	ordinary bool
}

// exact returns the longest name that words start with, not counting those that only sound alike.
func (n *Names) exact(words []word) (call, bool) {
	for size := n.reach(words); size > 0; size-- {
		if to, ok := n.bySpelling[spelling(words[:size])]; ok {
			return call{to: to, size: size, ordinary: everyday(words[0].text)}, true
		}
	}
	return call{}, false
}

// calls returns what the first words may be calling, the longest first.
func (n *Names) calls(words []word) []call {
	if size := everyone.match(words); size > 0 {
		return []call{{size: size, everyone: true}}
	}
	var calls []call
	for size := n.reach(words); size > 0; size-- {
		name := words[:size]
		if to, ok := n.bySpelling[spelling(name)]; ok {
			if size < len(words) && words[size].text == "code" && !name[size-1].paused() {
				calls = append(calls, call{to: to, size: size + 1, ordinary: true}) // "Claude Code"
			}
			calls = append(calls, call{to: to, size: size, ordinary: everyday(name[0].text)})
		} else if to, ok := n.bySound[sound(name)]; ok && !allEveryday(name) {
			calls = append(calls, call{to: to, size: size, alike: true})
		}
	}
	return calls
}

// reach returns how many of the first words could be one name.
func (n *Names) reach(words []word) int {
	if n == nil {
		return 0
	}
	words = words[:min(len(words), n.longest)]
	for i, w := range words {
		switch {
		case len(w.text) > maxNameBytes, w.quoted():
			return i
		case strings.ContainsAny(w.after, breaks):
			return i + 1
		}
	}
	return len(words)
}

func allEveryday(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !everyday(w.text) })
}
