package intent

import (
	"slices"
	"strings"
	"unicode"
)

// Verdict is what an utterance says to a permission request.
type Verdict int

// The verdicts.
const (
	// Unrelated is plainly about something else, or a bare stop word or name.
	Unrelated Verdict = iota
	// Unclear may be meant as an answer, and is none of those below.
	Unclear
	// Yes is consent and nothing else.
	Yes
	// No is a refusal.
	No
	// Always is a Yes that is also meant for later requests.
	Always
	// Chosen is one of a question's choices and nothing else.
	Chosen
)

// The words of an answer.
var (
	consents = list(`yes yeah yep yup okay ok sure alright all_right absolutely definitely certainly of_course
		affirmative allow allow_it allow_that allowed approve approve_it approved go_ahead go_for_it do_it please_do
		please_do_it please_do_that do_that run_that accept accepted confirm confirmed
		run_it proceed sounds_good that's_fine that_is_fine fine sure_thing yes_you_can yes_you_may permission_granted
		always always_allow_this`)
	standing = list(`always`)
	// courtesies may stand anywhere in an answer, and hesitations before more of it.
	courtesies  = list(`please thanks thank_you`)
	hesitations = list(`um uh oh and`)
	refusals    = list(`no nope nah negative never deny denied decline declined reject rejected refuse cancel abort skip
		don't dont do_not not_okay not_ok not_now not_yet not_that not_this not_allowed no_way no_thanks absolutely_not
		definitely_not certainly_not of_course_not please_no better_not rather_not i'd_rather_not i_don't_think_so
		i_said_no i_refuse i_don't_want you_can't you_cannot you_may_not never_mind leave_it uh-uh disallow permission_denied`)
	// refused is what a bare refusal may go on to say, which tells the agent nothing more.
	refused = list(`do_it do_that run_it run_that allow_it allow_that it that this one`)
	// doubleTalk opens like a refusal and may mean the opposite.
	doubleTalk = list(`no_problem no_problems no_worries no_objection no_objections no_doubt no_idea no_reason no_need_to_ask
		don't_stop do_not_stop don't_mind don't_worry don't_ask don't_know don't_care don't_wait don't_see_why`)
	// doubts open a hedge, a condition or a question about the request.
	doubts = list(`maybe perhaps probably possibly not i_guess i_suppose i_think_so i_think_not i_don't_know i'm_not_sure
		i_don't_mind if only_if unless as_long_as provided depends it_depends let_me_think let_me_see let_me_check later
		what_does_it what_does_that what_will_it what_will_that what_is_it what_is_that what's_that what_was_that what_for
		which_one which_file which_command why_not why_do_you_need is_it is_that will_it will_that does_it does_that
		should_i are_you_sure say_that_again say_again come_again repeat_that pardon always hold_on hang_on`)
	// verdicts are meant as an answer wherever they stand.
	verdicts   = list(`yes yeah yep yup nope allow_it allow_that deny_it approve_it go_ahead do_it run_it bad_idea too_risky`)
	conditions = list(`but if unless only except after before once when until`)
	negations  = list(`not never don't can't cannot won't wouldn't shouldn't mustn't`)
)

// Answer judges an utterance as the answer to a request from the face asker. With a No that says
// more than no, the message is the user's words.
func (n *Names) Answer(text, asker string) (v Verdict, message string) {
	words := split(text)
	m := n.read(words)
	said, others := n.withoutNames(words, asker)
	if a, ok := n.opening(words); ok && a.alike {
		said, _ = n.withoutNames(slices.Delete(words, a.at, a.at+a.size), asker)
		others = true
	}
	switch {
	case len(said) == 0:
		return Unrelated, ""
	case !others && plainly(text) && consenting(said):
		if standing.within(said) {
			return Always, ""
		}
		return Yes, ""
	}
	refusal := refusalIn(said)
	rest := skip(refusal, refusals, refused, courtesies, stopPhrases)
	switch {
	case refusal == nil && m.Kind != Question:
		return Unrelated, ""
	case m.To != "" && m.To != asker:
		if consenting(said) || refusal != nil && len(rest) == 0 {
			return Unclear, ""
		}
		return Unrelated, ""
	case refusal == nil && !answerLike(said):
		return Unrelated, ""
	case refusal == nil, doubleTalk.opens(refusal) && !refusal[0].paused(), consenting(rest), strings.HasPrefix(refusal[0].after, "?"):
		return Unclear, ""
	case len(rest) == 0:
		return No, ""
	}
	return No, strings.TrimSpace(text)
}

// withoutNames drops the names at either end of words and after a pause, and reports whether one
// was not the asker's.
func (n *Names) withoutNames(words []word, asker string) (said []word, others bool) {
	for i := 0; i < len(words); {
		c, ok := n.exact(words[i:])
		meaningful := c.ordinary && c.size == 1 || doubts.opens(words[i:]) || refusals.opens(words[i:])
		if ok && !meaningful && (i == 0 || i+c.size == len(words) || words[i-1].paused() || openers[words[i-1].text]) {
			others, i = others || c.to != asker, i+c.size
			continue
		}
		said, i = append(said, words[i]), i+1
	}
	return said, others
}

// plainly reports whether text is a finished statement, with no sign that could change its sense.
func plainly(text string) bool {
	text = strings.TrimSpace(text)
	return !strings.Contains(text, "..") && !strings.HasSuffix(text, "-") && !strings.HasSuffix(text, ",") &&
		!strings.ContainsFunc(text, func(r rune) bool {
			return !alphanumeric(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,!'’-", r)
		})
}

// consenting reports whether all of words is consent.
func consenting(words []word) bool {
	agreed := false
	for len(words) > 0 {
		size := consents.match(words)
		agreed = agreed || size > 0
		if size == 0 {
			size = courtesies.match(words)
		}
		if size == 0 && hesitations.opens(words) && len(words) > 1 {
			size = 1
		}
		if size == 0 {
			return false
		}
		words = words[size:]
	}
	return agreed
}

// refusalIn returns words from the refusal that they lead up to ("yeah, no", "okay, wait, don't"),
// or nil.
func refusalIn(words []word) []word {
	for len(words) > 0 && !refusals.opens(words) {
		size := max(openers.match(words), consents.match(words), stopPhrases.match(words))
		if size == 0 || words[0].text == "but" || words[0].text == "and" {
			return nil
		}
		if refusals.opens(words[1:]) {
			size = 1 // "please do not" does not open with "please do"
		}
		words = words[size:]
	}
	if len(words) == 0 {
		return nil
	}
	return words
}

// answerLike reports whether words might be meant for the request. So might any word or two.
func answerLike(words []word) bool {
	const few = 2
	rest := skip(words, openers, stopPhrases)
	if len(rest) <= few || consents.opens(rest) || doubts.opens(rest) || verdicts.within(words) || refusals.closes(words) || consents.closes(words) {
		return true
	}
	// "Okay" opens all kinds of sentence, and many have a "not". It takes more to tie them to the request.
	aboutIt := pointers.within(words)
	return consents.opens(words) && (aboutIt || conditions.within(words)) || aboutIt && negations.within(words)
}
