package intent

import (
	"slices"
	"strings"
)

// address is a call that the sentence around it shows to be meant as one.
type address struct {
	call
	only bool
	// at is the index of an opening address's first word.
	at int
}

// evidence is how plainly the words after a name are said to its bearer.
type evidence int

const (
	none    evidence = iota
	likely           // an order: "Codex review comments"
	plain            // an order with its object: "Codex review the comments"
	certain          // words for a listener: "Codex what do you think"
	marked           // a comma or the like, or an @
)

// needs returns the evidence that makes a call an address.
func (c call) needs() evidence {
	switch {
	case c.ordinary && c.size == 1:
		return marked
	case c.alike:
		return certain
	case c.ordinary:
		return plain
	}
	return likely
}

// opening finds an address at the start of words, after "hey", "okay" and the like.
func (n *Names) opening(words []word) (address, bool) {
	var greeted, only bool
	for at := 0; len(words) > 0 && at < maxPadding; {
		for _, c := range n.calls(words) {
			if a, ok := n.confirm(c, words, greeted, only); ok {
				a.at = at
				return a, true
			}
		}
		size := max(openers.match(words), onlyWord.match(words))
		if size == 0 {
			break
		}
		greeted, only = greetings.opens(words), onlyWord.opens(words)
		words, at = words[size:], at+size
	}
	return address{}, false
}

// confirm decides whether the call that words start with is an address.
func (n *Names) confirm(c call, words []word, greeted, only bool) (address, bool) {
	last, rest := words[c.size-1], words[c.size:]
	if !last.paused() && len(rest) > 0 && rest[0].text == "only" && rest[0].paused() {
		only, last, rest = true, rest[0], rest[1:]
	}
	found := marked
	switch {
	case strings.HasSuffix(words[0].before, "@"), len(rest) == 0:
	case !last.paused():
		if found = addressing(rest); greeted && (found > none || !auxiliaries.opens(rest) && !c.alike) {
			found = certain
		}
	case n.listed(rest):
		found = none
	}
	return address{call: c, only: only && !c.everyone}, found >= c.needs()
}

// listed reports whether the words after a name and its comma go on with a list of names: "Claude,
// Codex and OpenCode disagree".
func (n *Names) listed(rest []word) bool {
	c, ok := n.exact(rest)
	if !ok || len(rest) == c.size || rest[c.size].text != "and" && rest[c.size].text != "or" {
		return false
	}
	_, ok = n.exact(rest[c.size+1:])
	return ok
}

// addressing weighs the words that follow a name with no comma.
func addressing(rest []word) evidence {
	if len(rest) > 1 && softeners.opens(rest) {
		rest = rest[1:]
	}
	first, next := rest[0].text, rest[1:]
	switch {
	case speakers[first], questionWords[first] && first != "which" && first != "who", statements.opens(rest):
		return certain
	case auxiliaries[first] && speakers.opens(next):
		return certain
	case auxiliaries[first] && !verbs[first]:
		if inverted(first, next) {
			return plain
		}
	case verbs[first] && objects.opens(next):
		return plain
	case verbs[first] && !predicate(next), stopPhrases.opens(rest):
		return likely
	case !everyday(first) && !inflected(first) && objects.opens(next):
		return likely
	}
	return none
}

// inverted reports whether an auxiliary opens a question: "is this right", but not "is right".
func inverted(auxiliary string, next []word) bool {
	asked := slices.IndexFunc(next, func(w word) bool { return strings.ContainsAny(w.after, ".!?\n") })
	if asked >= 0 && strings.Contains(next[asked].after, "?") && objects.opens(next) {
		return true
	}
	return len(next) > 1 && pointers.opens(next) && !pastActs[auxiliary]
}

// predicate reports whether words soon come to a verb, which makes the word before them a noun:
// "Codex review failed", "Codex test results are in".
func predicate(words []word) bool {
	return len(words) == 1 && strings.HasSuffix(words[0].text, "ed") ||
		auxiliaries.opens(words) || len(words) > 1 && !everyday(words[0].text) && auxiliaries.opens(words[1:])
}

func inflected(text string) bool {
	return strings.HasSuffix(text, "ed") || strings.HasSuffix(text, "ing") || strings.HasSuffix(text, "ly") ||
		strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "ss")
}

// closing finds an address that is a tag at the end of words: "what do you think, Codex?".
func (n *Names) closing(words []word) (address, bool) {
	if last := len(words) - 1; last > 0 && words[last].text == "please" {
		words = words[:last]
	}
	for start := max(1, len(words)-maxPhrase); start < len(words); start++ {
		before, tag := words[:start], words[start:]
		for _, c := range n.calls(tag) {
			if c.size == len(tag) && n.tagged(c, before, tag) {
				return address{call: c}, true
			}
		}
	}
	return address{}, false
}

// tagged decides whether a call at the end is an address, and not the sentence's last word or the
// last of a list.
func (n *Names) tagged(c call, before, tag []word) bool {
	last := before[len(before)-1]
	if strings.HasSuffix(tag[0].before, "@") {
		return !links[last.text] && !listMakers[last.text] || last.paused()
	}
	if !strings.ContainsAny(last.after, ",.!?") || strings.Contains(last.after, "\n") {
		return !c.alike && !c.ordinary && !last.paused() && tagLeads.closes(before)
	}
	for start := max(0, len(before)-maxPhrase); start < len(before); start++ {
		if other, ok := n.exact(before[start:]); ok && start+other.size == len(before) && (!secondPerson.within(before) || listMakers.within(before)) {
			return false
		}
	}
	if c.alike || c.ordinary && c.size == 1 {
		return secondPerson.within(before) && !enumerates(before)
	}
	return !enumerates(before)
}

// enumerates reports whether words end in an item of a list: "we support Gemini, Cursor,".
func enumerates(words []word) bool {
	n := len(words)
	return n > 2 && strings.Contains(words[n-2].after, ",") && !everyday(words[n-1].text) && !everyday(words[n-2].text)
}
