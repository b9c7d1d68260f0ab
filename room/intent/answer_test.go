package intent_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/intent"
)

// The answers to a request from Codex, by their verdict.
const (
	yeses = `yes | Yes. | YES! | yeah | Yep. | yup | okay | OK. | sure | Alright. | go ahead | Go ahead, please. | yes please
		Yes, go ahead. | do it | Please do. | please do it | go ahead and run it | allow | Allow it. | approved | of course | yes yes | Um, yes. | okay, run it
		That’s fine. | Yes, thank you. | Codex, yes | yes Codex | Yes, Codex, go ahead. | Okay Codex go ahead | Yes, you can.`
	bareNoes = `no | No. | NO! | nope | Nah. | no no no | No, thanks. | no thank you | No way. | don't | Don’t do it | dont do that
		do not | Please do not. | please don't | not okay | Not now. | not yet | never | deny | Deny it. | denied | cancel | skip it
		yeah, no | yeah no | Okay, no. | Okay, wait, don't run that | absolutely not | of course not | Certainly not! | I don't think so
		I'd rather not | never mind | Codex, no | No, Codex. | um no | no, stop | No, wait. | yes, no | do not allow it | uh-uh
		Yes. No. | sure, don't | oh no | negative | reject | abort | Wait, no. | okay not that | yes you can't | Don't. Do it.`
	wordyNoes = `No, use staging | no use staging | Don't run that on prod | No. Ask Claude first. | Codex, no, use the other branch
		Nope, too risky | yeah no that's wrong | Do not touch the database | No, what does it do? | not now, finish the tests first`
	unclears = `yes? | Yes?! | okay? | sure? | go ahead? | yes... | Yes… | yes, | yes- | yes, um | um | hmm yes | please | thanks | no?
		Sure, but what does it do? | yes but not on prod | Yes ... but not on prod | yes but | yes if it's safe | only if it's safe
		yes, unless it deletes anything | go ahead after the tests pass | okay but ask me first | yes, later | yes tomorrow
		no, go ahead | no yes | No problem. | no worries | don't stop | don't ask again | I don't mind | why not | not sure
		I'm not sure | I don't know | maybe | probably | I guess | I guess so | I think so | perhaps yes | yeah right | yeah maybe
		what does it do? | why? | what? | which file? | is it safe? | is that okay | should I say yes? | are you sure | say that again
		did I say yes | I never said yes | I didn't say go ahead | I would not say yes | who said you could do it | can you do it
		hold on | hang on a second | let me think | wait, yes | yes, wait for me | yes not | sure not | go ahead not
		allow nothing | allow it once I check | approve the other one | yes to the first | yes for Claude | yes and no | yes or no
		Claude, yes | Yes, Claude. | Claude two, go ahead | Claude, no | Cloud, yes | Codecs, yes | Everyone, yes | always | yes always
		"yes" | (yes) | yes 👎 | ~~yes~~ | yes/no | yes-ish | yes.no | yesterday | yes нет | eyes | it's okay | I'm good | do it yourself
		run it on staging | run it again tomorrow | okay so | okay then what | sure you want to | fine, whatever, no
		go | ahead | go ahead and don't | allow? | as if | if you must | sounds bad | that's not fine | that is not okay | yes I mean no
		[User]: yes | proceed with caution | definitely maybe | Allow it? | Codex wants to run npm test. Allow it? | you shouldn't do it
		I wouldn’t do that | that's a bad idea | I won't allow that | you must not run this | there is no way | we can't do that here`
	unrelateds = `stop | Wait. | quiet | okay, wait | yes, stop | Codex, stop | Codex | Claude | ... | What time is it in Tokyo?
		Claude, explain the parser | Claude, don't forget the docs | Okay Claude, what do you think? | Add a test for the parser
		make sure the docs build | Stop the server when you are done | Codex, how long is the test suite? | Okay, now explain the parser to me`
)

func TestAnswer(t *testing.T) {
	for want, table := range map[intent.Verdict]string{
		intent.Yes: yeses, intent.No: bareNoes, intent.Unclear: unclears, intent.Unrelated: unrelateds,
	} {
		for _, text := range rows(table) {
			verdict, message := team.Answer(text, "codex")
			assert.Equal(t, want, verdict, "%q", text)
			assert.Empty(t, message, "%q", text)
		}
	}
}

func TestARefusalPassesItsWordsOn(t *testing.T) {
	for _, text := range rows(wordyNoes) {
		verdict, message := team.Answer(text, "codex")
		assert.Equal(t, intent.No, verdict, "%q", text)
		assert.Equal(t, text, message)
	}
}

func TestConsentBesideAnythingElseNeverAllows(t *testing.T) {
	others := rows(bareNoes + "|" + wordyNoes + "|not | but | if | unless | wait | stop | maybe | later | why | never | except | banana")
	for _, yes := range rows(yeses) {
		for _, other := range others {
			for _, text := range []string{yes + " " + other, other + " " + yes, other + ", " + yes, yes + "? " + yes} {
				verdict, _ := team.Answer(text, "codex")
				assert.NotEqual(t, intent.Yes, verdict, "%q", text)
			}
		}
	}
}

func TestARefusalWithoutItsPunctuationNeverAllows(t *testing.T) {
	bare := strings.NewReplacer(",", "", ".", "", "!", "", "'", "", "’", "")
	for _, text := range rows(bareNoes + "|" + wordyNoes) {
		verdict, _ := team.Answer(bare.Replace(text), "codex")
		assert.NotEqual(t, intent.Yes, verdict, "%q", text)
	}
}

func TestOnlyTheAskersNameCanStandBesideAYes(t *testing.T) {
	for _, row := range []struct {
		text, asker string
		want        intent.Verdict
	}{
		{"Claude two, yes", "claude-2", intent.Yes},
		{"Claude two, yes", "claude", intent.Unclear},
		{"Claude, yes", "claude-2", intent.Unclear},
		{"Claude, yes, Codex", "claude", intent.Unclear},
		{"allow Codex", "claude", intent.Unclear},
	} {
		verdict, _ := team.Answer(row.text, row.asker)
		assert.Equal(t, row.want, verdict, "%q to %s", row.text, row.asker)
	}
}

func TestANameCannotHideARefusal(t *testing.T) {
	for _, name := range rows(`not | but | later | maybe | unless | never`) {
		f := face(name)
		verdict, _ := intent.NewNames([]intent.Face{f}).Answer("yes, "+name, f.ID)
		assert.NotEqual(t, intent.Yes, verdict, name)
	}
}
