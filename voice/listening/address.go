package listening

import (
	"slices"
	"strings"
)

// address is a name at the start of a text.
type address struct {
	// heard is the start of the text as far as the name, and respelled the whole with the name in it.
	heard, respelled string
	score            float64
}

// address finds the name that a text opens with, however the recogniser has spelled it.
func (j judge) address(text string) (best address, found bool) {
	words, greeting := strings.Fields(text), ""
	for len(words) > 1 && slices.Contains(greetings, letters(words[0])) {
		greeting, words = greeting+words[0]+" ", words[1:]
	}
	if len(words) == 0 {
		return best, false
	}
	spelled := 0
	for _, name := range j.names {
		n, exact := span(words, name)
		heard := greeting + strings.Join(words[:n], " ")
		mark := words[n-1][len(strings.TrimRight(words[n-1], ",.:;!?")):]
		if mark == "" && len(words) > n && !exact && j.commaAfter(j.written, heard) > commaHeard {
			mark = ","
		}
		a := address{heard, strings.Join(append([]string{greeting + name + mark}, words[n:]...), " "), j.opens(greeting + name)}
		switch {
		case exact && len(name) > spelled: // the longest name wins: "Claude two"
			best, found, spelled = a, true, len(name)
		case spelled > 0, a.score < j.leastName(), found && a.score <= best.score, strings.ContainsAny(words[0], "'’"):
		case slices.ContainsFunc(words[:n], func(w string) bool { return slices.Contains(openers, letters(w)) }):
		case mark != "" && len(words) > n, a.score > j.opens(heard)-nameLead:
			best, found = a, true
		}
	}
	return best, found
}

// span returns how many of the first words stand for a name: those that spell it, else those up to
// a pause if they are about as long, else as many as come nearest to its length.
func span(words []string, name string) (n int, exact bool) {
	want, said := letters(name), ""
	for i, word := range words[:min(len(words), len(strings.Fields(name))+2)] {
		before := len(said)
		if said += letters(word); said == want {
			return i + 1, true
		}
		paused := strings.ContainsAny(word[len(word)-1:], ",.:;!?")
		if i == 0 || len(said)-len(want) < len(want)-before || paused && len(said) <= len(want)+2 {
			n = i + 1
		}
		if paused {
			break
		}
	}
	return n, false
}
