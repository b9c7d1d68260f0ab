package intent

import (
	"strings"

	"github.com/antzucaro/matchr"
)

// echoes are the words that a garbled echo turns into a stop word, beyond those that resembles finds.
var echoes = map[string]phrases{
	"stop":  list(`top setup set_up start started startup stuff stub stack stopped desktop laptop swap drop`),
	"wait":  list(`late rate eight await awaits awaited gate date great straight away`),
	"quiet": list(`quite quit quote white client clients require required acquire acquired`),
}

// Barge looks for the user's voice in text, a recognition of the microphone while it also heard us
// play the words in played. It reports a Stop or a Name only if text has a stop word, or a name
// spelled exactly, more often than played has anything that could be heard as it: to interrupt
// ourselves is worse than to make the user repeat a word.
func (n *Names) Barge(text, played string) (Meaning, bool) {
	var order []string
	stops, names := map[string]int{}, map[string]int{}
	for words := split(text); len(words) > 0; {
		c, ok := n.exact(words)
		if ok {
			if names[c.to]++; names[c.to] == 1 {
				order = append(order, c.to)
			}
		} else if stopWords[words[0].text] {
			stops[words[0].text]++
		}
		words = words[max(c.size, 1):]
	}
	if len(stops)+len(names) == 0 {
		return Meaning{}, false
	}
	echo := newEcho(played)
	for _, to := range order {
		if names[to] > echo.count(n.forms[to], nil) {
			return Meaning{Kind: Name, To: to, Interrupts: true}, true
		}
	}
	for _, stop := range []string{"stop", "wait", "quiet"} {
		if stops[stop] > echo.count([][]word{split(stop)}, echoes[stop]) {
			return Meaning{Kind: Stop, AtOnce: stop == "stop", Interrupts: true}, true
		}
	}
	return Meaning{}, false
}

// echo is the words that were played, as they were said, with the sound of each.
type echo struct {
	words  []word
	sounds []string
}

func newEcho(played string) echo {
	var e echo
	for _, w := range split(say(played)) {
		e.words, e.sounds = append(e.words, w), append(e.sounds, soundOf(w.text))
	}
	return e
}

// count returns how many times the echo could be heard as one of forms: by one word, by two that
// run together, or by one of the known phrases.
func (e echo) count(forms [][]word, known phrases) int {
	var targets []string
	for _, form := range forms {
		// A name counts without its number: the echo of "Claude said" may come back as "Claude two".
		stem, _, _ := strings.Cut(sound(form), " ")
		targets = append(targets, soundOf(spelling(form)), strings.TrimSuffix(stem, "."))
	}
	count := 0
	for i := range e.words {
		heard := known.opens(e.words[i:])
		for _, target := range targets {
			heard = heard || resembles(e.sounds[i], target) || e.straddles(i, target)
		}
		if heard {
			count++
		}
	}
	return count
}

// straddles reports whether the target's sound starts in word i and ends in the next: "this top".
func (e echo) straddles(i int, target string) bool {
	if i+1 == len(e.words) || resembles(e.sounds[i+1], target) {
		return false
	}
	return strings.Contains(blur(e.sounds[i]+e.sounds[i+1]), blur(target))
}

// resembles reports whether a played sound holds the target, starts or ends it, has its consonants,
// or is a slip or two away from it.
func resembles(played, target string) bool {
	const short = 3 // one slip turns a sound this short into too many others
	switch p, t := blur(played), blur(target); {
	case strings.Contains(p, t), len(p) >= short && (strings.HasPrefix(t, p) || strings.HasSuffix(t, p)):
		return true
	case len(consonants(t)) >= short && consonants(p) == consonants(t):
		return true
	case len(played) > 2*len(target) || played == "" || len(target) <= short && played[0] != target[0]:
		return false
	}
	return matchr.Levenshtein(played, target) <= max(1, len(target)/short)
}

var blurs = strings.NewReplacer("e", "a", "i", "a", "o", "a", "t", "d", "g", "k", "b", "p")

func consonants(blurred string) string { return strings.ReplaceAll(blurred, "a", "") }

// blur forgets which vowels a sound has, and which consonants are voiced.
func blur(sound string) string { return blurs.Replace(sound) }
