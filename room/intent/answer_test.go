package intent_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/room/intent"
	"wireface/room/intent/intenttest"
)

// More answers to a request from Codex. What these mean is in how they are written, or whom they name.
const (
	yeses = `yes | Yes. | YES! | yeah | Yep. | yup | okay | OK. | sure | Alright. | go ahead | Go ahead, please. | yes please
		Yes, go ahead. | do it | Please do. | please do it | go ahead and run it | allow | Allow it. | approved | of course | yes yes | Um, yes. | okay, run it
		That’s fine. | Yes, thank you. | Codex, yes | yes Codex | Yes, Codex, go ahead. | Okay Codex go ahead | Yes, you can.`
	alwayses = `always | Always. | always allow | Always allow it. | always allow this | allow always | yes always | Yes, always.
		Codex, always | always, please | Okay, always allow that.`
	unclears = `yes? | Yes?! | okay? | sure? | go ahead? | yes... | Yes… | yes, | yes- | yes, um | um | hmm yes | please | thanks | no?
		Yes ... but not on prod | Claude, yes | Yes, Claude. | Claude two, go ahead | Claude, no | Cloud, yes | Codecs, yes | Everyone, yes
		"yes" | (yes) | yes 👎 | ~~yes~~ | yes/no | yes-ish | yes.no | yesterday | yes нет | eyes | it's okay | go | ahead | allow?
		[User]: yes | Allow it? | Codex wants to run npm test. Allow it? | always? | always... | Claude, always | hallways`
	unrelateds = `stop | Wait. | quiet | Codex, stop | Codex | Claude | ... | What time is it in Tokyo?
		Claude, explain the parser | Claude, don't forget the docs | Okay Claude, what do you think? | Add a test for the parser
		make sure the docs build | Stop the server when you are done | Codex, how long is the test suite? | Okay, now explain the parser to me`
)

func allows(v intent.Verdict) bool { return v == intent.Yes || v == intent.Always }

func TestAnswer(t *testing.T) {
	for want, table := range map[intent.Verdict][]string{
		intent.Yes: rows(yeses), intent.Always: rows(alwayses), intent.No: intenttest.BareNoes,
		intent.Unclear:   append(rows(unclears), intenttest.Doubts...),
		intent.Unrelated: append(rows(unrelateds), intenttest.Halts...),
	} {
		for _, text := range table {
			verdict, message := team.Answer(text, "codex")
			assert.Equal(t, want, verdict, "%q", text)
			assert.Empty(t, message, "%q", text)
		}
	}
}

func TestARefusalPassesItsWordsOn(t *testing.T) {
	for _, text := range intenttest.WordyNoes {
		verdict, message := team.Answer(text, "codex")
		assert.Equal(t, intent.No, verdict, "%q", text)
		assert.Equal(t, text, message)
	}
}

func TestConsentBesideAnythingElseNeverAllows(t *testing.T) {
	others := append(rows("not | but | if | unless | wait | stop | maybe | later | why | never | except | banana"), intenttest.Refusals...)
	for _, yes := range rows(yeses + "|" + alwayses) {
		for _, other := range others {
			for _, text := range []string{yes + " " + other, other + " " + yes, other + ", " + yes, yes + "? " + yes} {
				verdict, _ := team.Answer(text, "codex")
				assert.False(t, allows(verdict), "%q", text)
			}
		}
	}
}

func TestARefusalWithoutItsPunctuationNeverAllows(t *testing.T) {
	require.GreaterOrEqual(t, len(intenttest.Refusals), 150)
	bare := strings.NewReplacer(",", "", ".", "", "!", "", "'", "", "’", "", "?", "")
	for _, text := range intenttest.Refusals {
		verdict, _ := team.Answer(bare.Replace(text), "codex")
		assert.False(t, allows(verdict), "%q", text)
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
		assert.False(t, allows(verdict), name)
	}
}
