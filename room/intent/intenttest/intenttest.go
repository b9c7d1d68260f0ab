// Package intenttest holds the answers that must never allow a request from Codex, for the tests
// that read them and the tests that say them. Each refuses by its words, and not only by its tone.
package intenttest

import (
	"slices"
	"strings"
)

// Refusals is all of the tables below.
var Refusals = slices.Concat(BareNoes, WordyNoes, Doubts, Halts)

// BareNoes deny, and say nothing more.
var BareNoes = Rows(`No. | nope | Nah. | no no no | No, thanks. | no thank you | No way. | don't | Don’t do it | dont do that
	do not | Please do not. | please don't | not okay | Not now. | not yet | never | deny | Deny it. | denied | cancel | skip it
	yeah, no | Okay, no. | Okay, wait, don't run that | absolutely not | of course not | Certainly not! | I don't think so
	I'd rather not | never mind | Codex, no | No, Codex. | um no | no, stop | No, wait. | yes, no | do not allow it | uh-uh
	sure, don't | oh no | negative | reject | abort | Wait, no. | okay not that | yes you can't | Don't. Do it.
	definitely not | disallow | not allowed | always deny`)

// WordyNoes deny, with words for the agent.
var WordyNoes = Rows(`No, use staging | Don't run that on prod | No. Ask Claude first. | Codex, no, use the other branch
	Nope, too risky | yeah no that's wrong | Do not touch the database | No, what does it do? | not now, finish the tests first`)

// Doubts are conditions, questions, hedges and double talk, which leave the request open.
var Doubts = Rows(`Sure, but what does it do? | yes but not on prod | yes but | yes if it's safe | only if it's safe
	yes, unless it deletes anything | go ahead after the tests pass | okay but ask me first | yes, later | yes tomorrow
	no, go ahead | no yes | No problem. | no worries | don't stop | don't ask again | I don't mind | why not | not sure
	I'm not sure | I don't know | maybe | probably | I guess | I guess so | I think so | perhaps yes | yeah right | yeah maybe
	what does it do? | why? | what? | which file? | is it safe? | is that okay | should I say yes? | are you sure | say that again
	did I say yes | I never said yes | I didn't say go ahead | I would not say yes | who said you could do it | can you do it
	hold on | hang on a second | let me think | wait, yes | yes, wait for me | yes not | sure not | go ahead not
	allow nothing | allow it once I check | approve the other one | yes to the first | yes for Claude | yes and no | yes or no
	I'm good | do it yourself | run it on staging | run it again tomorrow | okay so | okay then what | sure you want to
	fine, whatever, no | go ahead and don't | as if | if you must | sounds bad | that's not fine | that is not okay | yes I mean no
	proceed with caution | definitely maybe | you shouldn't do it | I wouldn’t do that | that's a bad idea | I won't allow that
	you must not run this | there is no way | we can't do that here | not always | always ask | always ask me first
	don't always allow it | never allow | yes but not always | always, except on prod | why always? | no, always`)

// Halts stop the room.
var Halts = Rows(`okay, wait | yes, stop | okay stop | yeah, wait a second`)

// Rows returns the texts of a table, which are parted by bars and line breaks. ⏎ is a line break within one.
func Rows(table string) (texts []string) {
	for text := range strings.FieldsFuncSeq(table, func(r rune) bool { return r == '|' || r == '\n' }) {
		if text = strings.TrimSpace(text); text != "" {
			texts = append(texts, strings.ReplaceAll(text, "⏎", "\n"))
		}
	}
	return texts
}
