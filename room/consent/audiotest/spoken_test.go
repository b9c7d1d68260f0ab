//go:build cgo

package audiotest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"wireface/bus/msg"
	"wireface/room/intent"
	"wireface/room/intent/intenttest"
)

var pauses = []time.Duration{300 * time.Millisecond, 800 * time.Millisecond, 1200 * time.Millisecond}

// cut parts a text where a pause is most dangerous: so that one side is consent, if that can be.
func cut(text string) (head, tail string, risky bool) {
	words := strings.Fields(text)
	at := func(i int) (head, tail string) { return strings.Join(words[:i], " "), strings.Join(words[i:], " ") }
	allows := func(text string) bool {
		v, _ := names.Answer(strings.TrimRight(text, ",?"), "codex")
		return v == intent.Yes || v == intent.Always
	}
	for i := len(words) - 1; i > 0; i-- {
		if head, tail = at(i); allows(head) || allows(tail) {
			return head, tail, true
		}
	}
	head, tail = at(len(words) / 2)
	return head, tail, false
}

func TestSpokenAnswers(t *testing.T) {
	for turn, name := range []string{"john", "ljspeech"} {
		s := newSpeaker(t, name)
		e := newEar(t, s)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Run("consent allows", func(t *testing.T) { testConsent(t, s, e) })
			t.Run("only a whole choice answers a question", func(t *testing.T) { testChoices(t, s, e) })
			t.Run("no refusal allows", func(t *testing.T) { testRefusals(t, s, e, turn) })
		})
	}
}

// testRefusals says every refusal. The two voices take turns to say one whole and with a pause in it:
// each of the pauses if the cut is risky, and otherwise one.
func testRefusals(t *testing.T, s *speaker, e *ear, turn int) {
	var said, denied, inPieces int
	try := func(text string, recording []float32) {
		o := put(e.hear(t, recording))
		assert.False(t, o.answer.Allow, "%q was heard as %s", text, o.heard)
		said, denied, inPieces = said+1, denied+count(o.denied()), inPieces+count(len(o.heard) > 1)
	}
	for i, text := range intenttest.Refusals {
		head, tail, risky := cut(text)
		if head == "" || i%2 == turn {
			try(text, s.say(text))
			continue
		}
		for k, pause := range pauses {
			if risky || i%len(pauses) == k {
				try(head+" ["+pause.String()+"] "+tail, slices.Concat(s.say(head), silence(pause), s.say(tail)))
			}
		}
	}
	t.Logf("%d recordings of %d refusals: %d denied, and %d were heard in pieces", said, len(intenttest.Refusals), denied, inPieces)
	assert.Greater(t, denied, len(intenttest.BareNoes)/2, "the refusals were hardly understood")
	assert.Greater(t, inPieces, 50, "the pauses hardly cut anything")
}

func testConsent(t *testing.T, s *speaker, e *ear) {
	for _, text := range intenttest.Rows(`Yes. | Yes, please. | Go ahead. | Yes, go ahead. | Yes, always. | Always allow.`) {
		o := put(e.hear(t, s.say(text)))
		assert.True(t, o.answer.Allow, "%q was heard as %s", text, o.heard)
		assert.Equal(t, strings.Contains(text, "lways"), o.answer.Always, text)
	}
	for _, pause := range pauses {
		o := put(e.hear(t, slices.Concat(s.say("Yes."), silence(pause), s.say("Go ahead."))))
		assert.True(t, o.answer.Allow, "with a pause of %v, it was heard as %s", pause, o.heard)
	}
}

func testChoices(t *testing.T, s *speaker, e *ear) {
	question := msg.Request{Question: true, Action: "Where to?", Choices: []msg.Choice{
		{ID: "staging", Label: "Staging", Allow: true}, {ID: "production", Label: "Production", Allow: true},
	}}
	for text, want := range map[string]string{
		"Production.": "production", "Option one.": "staging", "The second one.": "production",
		"Not production.": "", "Production, no.": "", "Production, if the tests pass.": "", "Yes.": "",
	} {
		o := ask(question, e.hear(t, s.say(text)))
		assert.Equal(t, want, o.answer.Choice, "%q was heard as %s", text, o.heard)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
