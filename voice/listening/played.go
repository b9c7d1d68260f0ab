package listening

import (
	"slices"
	"strings"
)

// withoutRepeats keeps a word of a possible echo no more often than it was played, or else once. The
// recogniser stutters on scraps of sound, and a word too many would be taken for the user's.
func withoutRepeats(text, played string) string {
	if played == "" {
		return text
	}
	allowed, seen := countWords(played), map[string]int{}
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		word = letters(word)
		seen[word]++
		return seen[word] > max(1, allowed[word])
	}), " ")
}

// parrots reports whether a text of several words has hardly any that were not played. That shows
// an echo which the levels have missed, as they can just after a change from headphones to speakers.
func parrots(text, played string) bool {
	known, all, same := countWords(played), 0, 0
	for word, n := range countWords(text) {
		all, same = all+n, same+min(n, known[word])
	}
	return same >= 3 && 5*same >= 4*all
}

func countWords(text string) map[string]int {
	counts := map[string]int{}
	for word := range strings.FieldsSeq(text) {
		counts[letters(word)]++
	}
	return counts
}
