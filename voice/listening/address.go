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
	greeting, words := greeted(text)
	if len(words) == 0 {
		return best, false
	}
	spelled := 0
	for _, name := range j.names {
		n, exact := span(words, name)
		heard := greeting + strings.Join(words[:n], " ")
		mark := markOf(words[n-1])
		if mark == "" && len(words) > n && !exact && j.comma(j.writtenAs(heard)).score > commaHeard {
			mark = ","
		}
		a := address{heard, strings.Join(append([]string{greeting + name + mark}, words[n:]...), " "), j.opens(greeting + name)}
		switch {
		case exact && len(name) > spelled: // the longest name wins: "Claude two"
			best, found, spelled = a, true, len(name)
		case spelled > 0, a.score < j.leastName(), found && a.score <= best.score, neverName(words[:n]):
		case mark != "" && len(words) > n, a.score > j.opens(heard)-nameLead:
			best, found = a, true
		}
	}
	return best, found
}

// reread finds an address that was written with no comma, as in "Codex is the window open" and "Cord
// run the tests". It puts the likeliest name and a comma in the recogniser's mouth, and keeps what
// that then writes if the audio bears it out.
func (j judge) reread(text string) (_ Result, found bool) {
	greeting, words := greeted(text)
	if len(words) < 2 {
		return Result{}, false
	}
	name, score, n, opening := "", nameSure, 0, []int(nil)
	for _, candidate := range j.names {
		s, tokens := j.spell(greeting+candidate, false)
		if size, exact := span(words, candidate); s > score || exact && size > n && s > nameSure {
			name, score, n, opening = candidate, s, size, tokens
		}
	}
	if name == "" || n == len(words) || markOf(words[n-1]) != "" {
		return Result{}, false
	}
	heard, least := greeting+strings.Join(words[:n], " "), commaSaid
	if letters(heard) != letters(greeting+name) {
		if least = commaHeard; neverName(words[:n]) {
			return Result{}, false
		}
	}
	comma, cut := j.comma(opening), len(j.writtenAs(heard))
	if comma.score < commaAsked || score < j.opens(heard)-nameSlack {
		return Result{}, false
	}
	opening = append(opening, comma.token)
	tokens := j.write(opening, j.written[cut:], len(opening)+len(j.written))
	rest := j.vocabulary.text(tokens[len(opening):])
	found = letters(rest) != "" && !decisive(rest) && (comma.score > least || strings.HasSuffix(rest, "?")) &&
		j.follows(append(tokens, endToken), len(opening)) > j.follows(append(slices.Clip(j.written), endToken), cut)-restSlack
	return Result{Text: greeting + name + ", " + rest, Sure: true}, found
}

// greeted parts a text into the greetings that it opens with, and its other words.
func greeted(text string) (greeting string, words []string) {
	for words = strings.Fields(text); len(words) > 1 && slices.Contains(greetings, letters(words[0])); words = words[1:] {
		greeting += words[0] + " "
	}
	return greeting, words
}

// writtenAs returns the written tokens of the text's first words.
func (j judge) writtenAs(words string) []int {
	n := 0
	for n < len(j.written) && letters(j.vocabulary.text(j.written[:n])) != letters(words) {
		n++
	}
	return j.written[:n]
}

func markOf(word string) string { return word[len(strings.TrimRight(word, ",.:;!?")):] }

// neverName reports whether words are too common, or too much like "Claude's", to be a misheard name.
func neverName(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool {
		return slices.Contains(openers, letters(w)) || strings.ContainsAny(strings.Trim(w, `"'`), "'’")
	})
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
