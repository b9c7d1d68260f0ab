package listening

import (
	"slices"
	"strings"
	"time"
)

const (
	// A clip up to this long, with its margins, may be a single word.
	oneWord = 1600 * time.Millisecond
	// strong is the score from which a whole text is sure, and consentLead how far a yes must be
	// ahead of all refusals together.
	strong      = -3.0
	consentLead = 2.5
	// One muffled word can pass for a phrase such as "go ahead", so a short clip must reach strongPhrase.
	strongPhrase = -2.0
	// A name's score is low even when it is said, since the recogniser has rarely met it. One above
	// nameHeard is not found in speech without the name.
	nameHeard, nameSure = -9.0, -6.0
	// A name may trail the word it replaces by nameSlack if it is said alone, and by nameLead if it
	// opens a sentence and no comma marks it as an address.
	nameSlack, nameLead = 5.0, 2.0
	// The recogniser often leaves out the comma after an address, but still scores it above commaHeard.
	commaHeard = -3.3
	// After a name that it spelled right it scores above commaSaid, or above commaAsked before a question. The
	// words after that comma may trail those first written by restSlack.
	commaSaid, commaAsked, restSlack = -4.4, -7.0, 2.0
)

// command is a word that does something when said alone. It is heard if it scores above least, and
// trails the recogniser's own text by no more than slack. Only yes is ever dangerous to mishear.
type command struct {
	text         string
	least, slack float64
}

var commands = []command{{"Yes", strong, 1}, {"No", -6, 2.5}, {"Stop", -6, 3}, {"Wait", -5, 2}, {"Quiet", -5, 2}}

var (
	// consents holds a word of each way to allow something.
	consents = strings.Fields(`yes yeah yep yup okay ok sure alright allright absolutely definitely certainly course
		affirmative allow allowed approve approved ahead accept accepted confirm confirmed proceed fine good granted always
		doit dothat pleasedo runit runthat forit`)
	// refusals holds the openings of the ways not to.
	refusals = []string{"no", "nah", "never", "don", "deny", "stop", "wait", "cancel"}
	// greetings may come before a name. Neither they nor the other openers are ever a misheard one.
	greetings = []string{"hey", "hi", "hello", "okay", "ok", "only", "so", "and"}
	openers   = slices.Concat(greetings, consents, strings.Fields(`no nope nah not dont do never stop wait quiet
		well now please everyone cool correct could the it`))
)

// judge settles the words of a clip that decide something, by their scores and not by their spelling.
type judge struct {
	*reading
	written []int
	names   []string
	echo    bool
}

// decide corrects the recogniser's text for a clip of the given length, and says whether it is sure.
func (j judge) decide(text string, length time.Duration) Result {
	if length <= oneWord {
		if word, ok := j.alone(text); ok {
			return word
		}
	}
	if !j.echo && !decisive(text) {
		if result, ok := j.reread(text); ok {
			return result
		}
	}
	a, addressed := j.address(text)
	result := Result{Text: text, Sure: addressed && a.score > nameSure}
	if addressed {
		result.Text = a.respelled
	}
	switch words := strings.Fields(text); {
	case consenting(text):
		result.Sure = (!addressed || result.Sure) && j.consent(text, a.heard) &&
			(length > oneWord || len(words) == 1 || j.says(text) > strongPhrase)
	case !addressed && slices.ContainsFunc(words, isRefusal):
		result.Sure = j.opens(strings.Join(words[:slices.IndexFunc(words, isRefusal)+1], " ")) > strong
	}
	return result
}

// alone finds the command or name that a short clip consists of.
func (j judge) alone(text string) (Result, bool) {
	rival, words := impossible, strings.Fields(text)
	if len(slices.CompactFunc(words, func(a, b string) bool { return letters(a) == letters(b) })) > 1 {
		return Result{}, false // to drop a word could turn "yes, no" into "yes"
	}
	if letters(text) != "" {
		rival = j.says(text)
	}
	candidates := slices.Clone(commands)
	if j.echo {
		for i := range candidates {
			candidates[i].least, candidates[i].slack = strong, 1
		}
	}
	for _, name := range j.names {
		candidates = append(candidates, command{name, j.leastName(), nameSlack})
	}
	best, top := command{}, impossible
	for _, c := range candidates {
		same, score := letters(text) == letters(c.text), j.says(c.text)
		if (same || score > c.least && score > rival-c.slack && !slices.Contains(openers, letters(text))) && score > top {
			best, top = c, score
		}
	}
	if best.text == "" {
		return Result{}, false
	}
	word := Result{Text: best.text + ".", Sure: top > strong}
	if consenting(word.Text) {
		word.Sure = j.consent(word.Text, "")
		if strings.HasSuffix(text, "?") {
			word.Text = best.text + "?"
		}
	}
	return word, true
}

func (j judge) leastName() float64 {
	if j.echo {
		return nameSure
	}
	return nameHeard
}

// consent reports whether the clip says just this text, and is far from any refusal, be it at the
// very start or after the opening address.
func (j judge) consent(text, address string) bool {
	score, refusal := j.says(text), impossible
	if score <= strong {
		return false
	}
	for _, before := range slices.Compact([]string{"", address}) {
		for _, word := range refusals {
			refusal = either(refusal, j.opens(before+" "+word))
		}
	}
	return score > refusal+consentLead
}

// consenting reports whether a text has a word, or a pair of words, that could allow something.
func consenting(text string) bool {
	before := ""
	for word := range strings.FieldsSeq(text) {
		word = letters(word)
		if slices.Contains(consents, word) || slices.Contains(consents, before+word) {
			return true
		}
		before = word
	}
	return false
}

// decisive reports whether a text could allow or refuse something. Its words are never rewritten.
func decisive(text string) bool {
	return consenting(text) || slices.ContainsFunc(strings.Fields(text), isRefusal)
}

func isRefusal(word string) bool {
	return slices.Contains([]string{"no", "nope", "dont", "stop", "wait", "quiet"}, letters(word))
}
