package intent_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// checkText asserts what holds for any utterance.
func checkText(t *testing.T, text string) {
	t.Helper()
	m := team.Read(text)
	require.False(t, m.To == "" && (m.Alike || m.Only || m.Kind == intent.Name), "%q: %+v", text, m)
	require.False(t, m.To != "" && (m.Everyone || m.Kind == intent.Stop || !m.Interrupts), "%q: %+v", text, m)
	require.False(t, m.AtOnce && m.Kind != intent.Stop, "%q: %+v", text, m)

	_, barged := team.Barge(text, text)
	require.False(t, barged, "the echo of %q barged in", text)

	verdict, message := team.Answer(text, "codex")
	require.False(t, message != "" && verdict != intent.No, "%q", text)
	if allows(verdict) {
		require.NotRegexp(t, `(?i)\?|n['’]t|\b(no|not|but|if|wait|stop|claude)\b`, text)
	}
	if verdict, _ := team.Choose(text, "codex", [][]string{{"Run it"}, {"No"}, {"Think"}}); verdict == intent.Chosen {
		require.NotRegexp(t, `(?i)\?|n['’]t|\b(yes|no|not|but|if|or|wait|stop|claude)\b`, text)
	}
}

func TestAnyUtteranceHasAConsistentMeaning(t *testing.T) {
	words := strings.Fields(`Codex Claude claude-2 two too cloud codecs open code OpenCode the reviewer @codex everyone only just hey okay
		stop wait quiet it yes always no not don't but if go ahead please do you is run and or what think`)
	gaps := []string{" ", " ", " ", ", ", ". ", "? ", "\n", "-", "... "}
	random := rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		var text string
		for range random.IntN(7) {
			text += words[random.IntN(len(words))] + gaps[random.IntN(len(gaps))]
		}
		checkText(t, text)
	}
}

func FuzzUtterance(f *testing.F) {
	for _, text := range rows(yeses + "|" + unclears + "|" + unrelateds) {
		f.Add(text)
	}
	f.Fuzz(checkText)
}

func FuzzName(f *testing.F) {
	for _, name := range rows(`Claude-2 | OpenCode | GPT-4.1 | Zoë | stop | O'Neil | 007`) {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		named := intent.Face{ID: "helper", Name: name}
		if intent.Check(named, nil) == nil {
			call := intent.Spoken(named)[0] + ", run the tests"
			require.Equal(t, "helper", intent.NewNames([]intent.Face{named}).Read(call).To, "%q", call)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "fix the bug, then ", "stops": "stop ", "openers": "hey ", "names": "codex ", "alikes": "hey cloud ", "letters": "a", "dots": "a..",
	} {
		text := strings.Repeat(unit, msg.MaxQuestion/len(unit)) + " x"
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				team.Read(text)
			}
		})
	}
}

func BenchmarkSentence(b *testing.B) {
	const text, played = "Cloud, stop and tell me what you think", "I think that the lock is held for too long in the parser."
	b.Run("Read", func(b *testing.B) {
		for b.Loop() {
			team.Read(text)
		}
	})
	b.Run("Barge", func(b *testing.B) {
		for b.Loop() {
			team.Barge(text, played)
		}
	})
	b.Run("Answer", func(b *testing.B) {
		for b.Loop() {
			team.Answer(text, "codex")
		}
	})
}
