package intent

import (
	"slices"
	"strconv"
	"strings"
)

// The words around a choice.
var (
	picks       = list(`use pick choose take go_with let's_use let's_take let's_go_with i_choose i_want i'd_like i'll_take`)
	numberLeads = []string{"", "number", "option", "choice", "optionnumber"}
	ordinals    = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth`)
)

// Choose judges an utterance as the answer to a question from the face asker, given the ways to
// say each choice. It is Chosen only if all of it is the label or the number of just one. A yes or a
// refusal is still that, whatever the labels are.
func (n *Names) Choose(text, asker string, choices [][]string) (v Verdict, choice int) {
	if v, _ = n.Answer(text, asker); v != Unrelated && v != Unclear {
		return v, 0
	}
	words := split(text)
	said, others := n.withoutNames(words, asker)
	// A label may be a face's name: "Who should review it?"
	meant := named(choices, words)
	if !others {
		meant = append(meant, named(choices, said)...)
	}
	slices.Sort(meant)
	// A recogniser often ends a lone label with a comma.
	switch meant = slices.Compact(meant); {
	case len(meant) == 1 && plainly(strings.TrimSuffix(text, ",")) && !n.Stops(text):
		return Chosen, meant[0]
	case !others && (len(meant) > 0 || mentions(said, choices)):
		return Unclear, 0
	}
	return v, 0
}

// Distinct reports whether each choice can be picked by the first way to say it.
func Distinct(choices [][]string) bool {
	var nobody *Names
	for i, ways := range choices {
		if v, choice := nobody.Choose(ways[0], "", choices); v != Chosen || choice != i {
			return false
		}
	}
	return true
}

// Agrees reports whether text holds words of consent.
func Agrees(text string) bool { return consents.within(split(text)) }

// named returns the choices that all of words could stand for.
func named(choices [][]string, words []word) (meant []int) {
	core := skip(words, hesitations, courtesies)
	for len(core) > 0 && courtesies[core[len(core)-1].text] {
		core = core[:len(core)-1]
	}
	readings := []string{spelling(words), spelling(core), spelling(core[picks.match(core):])}
	for i, ways := range choices {
		if slices.ContainsFunc(standIns(i, ways), func(s string) bool { return s != "" && slices.Contains(readings, s) }) {
			meant = append(meant, i)
		}
	}
	return meant
}

// standIns returns all that stands for the choice at an index.
func standIns(i int, ways []string) (all []string) {
	for _, way := range ways {
		all = append(all, spelling(split(way)))
	}
	for _, lead := range numberLeads {
		all = append(all, lead+spelling(split(strconv.Itoa(i+1))))
	}
	if i < len(ordinals) {
		all = append(all, "the"+ordinals[i], "the"+ordinals[i]+"one", "the"+ordinals[i]+"option")
	}
	return all
}

// mentions reports whether a label is somewhere in words.
func mentions(words []word, choices [][]string) bool {
	spaced := func(words []word) string { return " " + strings.Join(syllables(words), " ") + " " }
	text := spaced(words)
	return slices.ContainsFunc(slices.Concat(choices...), func(way string) bool {
		label := split(way)
		return len(label) > 0 && strings.Contains(text, spaced(label))
	})
}
