package intent

import (
	"errors"
	"fmt"
)

// reserved are the words that the room or its transcript gives a meaning, beyond those that stop,
// open or answer, and the words that are heard in their place.
var reserved = list(`pass user room first you me all nobody none system weight quite know`)

// Check refuses a face whose name or alias cannot be said, is a reserved word, or cannot be told
// from one of another face's. A face in others with the same id is the face itself.
func Check(f Face, others []Face) error {
	if len(f.names()) == 0 {
		return errors.New("a face needs a name")
	}
	for _, name := range f.names() {
		words := split(say(name))
		switch {
		case len(words) == 0:
			return fmt.Errorf("%.60q cannot be a face's name or alias: it has nothing to say aloud. Use letters or digits", name)
		case len(name) > maxNameBytes:
			return fmt.Errorf("%.60q cannot be a face's name or alias: it is longer than %d bytes", name, maxNameBytes)
		case isReserved(words), isReserved(split(name)):
			return fmt.Errorf("%.60q cannot be a face's name or alias: it is a reserved word, which the room listens for. Choose another", name)
		}
		for _, other := range others {
			if taken, ok := clash(words, other); ok && other.ID != f.ID {
				return fmt.Errorf("%.60q clashes with %.60q, a name of the face %s: they sound the same. Choose another", name, taken, other.ID)
			}
		}
	}
	return nil
}

// isReserved reports whether a name is made only of words that mean something to the room.
func isReserved(words []word) bool {
	return len(words) == 1 && reserved[words[0].text] ||
		len(skip(words, stopPhrases, openers, everyone, onlyWord, consents, refusals)) == 0
}

// clash returns the name of other that words could be taken for.
func clash(words []word, other Face) (string, bool) {
	for _, name := range other.names() {
		theirs := split(say(name))
		if spelling(words) == spelling(theirs) || sound(words) == sound(theirs) {
			return name, true
		}
	}
	return "", false
}
