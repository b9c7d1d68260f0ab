package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/intent"
)

func TestTheUserCanBargeIn(t *testing.T) {
	stop := intent.Meaning{Kind: intent.Stop, AtOnce: true, Interrupts: true}
	wait := intent.Meaning{Kind: intent.Stop, Interrupts: true}
	name := func(to string) intent.Meaning { return intent.Meaning{Kind: intent.Name, To: to, Interrupts: true} }
	for _, row := range []struct {
		text, played string
		want         intent.Meaning
	}{
		{"stop", "", stop},
		{"the tests are stop all green", "The tests are all green.", stop},
		{"we should stop stop the server", "We should stop the server.", stop},
		{"I think wait that is it", "I think that is it.", wait},
		{"Quiet! and then", "And then we merge.", wait},
		{"the lock is Codex held", "The lock is held too long.", name("codex")},
		{"Codex stop", "The lock is held.", name("codex")},
		{"Claude is right Claude", "Claude is right.", name("claude")},
		{"it is claude two fine", "It is fine.", name("claude-2")},
		{"open code the lock", "The lock is held.", name("opencode")},
		{"Codex said stop", "Codex said so.", stop},
	} {
		got, ok := team.Barge(row.text, row.played)
		assert.True(t, ok, "%q over %q", row.text, row.played)
		assert.Equal(t, row.want, got, "%q over %q", row.text, row.played)
	}
}

func TestOurOwnVoiceNeverBargesIn(t *testing.T) {
	for text, played := range map[string]string{
		"Wait, Codex should stop the server. Yes?": "Wait, Codex should stop the server. Yes?",
		"stop":            "It stopped. | Stopping now. | It runs non-stop. | The stopwatch. | The next step. | This top line. | On the desktop. | Run setup. | It is a stub. | stop_server",
		"wait":            "The weight is off. | It is waiting. | Use await. | A WaitGroup. | That way. | It is late. | The rate limit. | It has 8 tests. | White space.",
		"quiet":           "It is quite slow. | It fails quietly. | Then quit. | The client hangs.",
		"Claude":          "The cloud is down. | Claude's idea. | Open CLAUDE.md. | It clawed back. | The code is fine. | I called it. | Use iCloud. | It is included.",
		"Codex":           "The code is fine. | Two codecs. | The codec. | Error codes. | The code exits. | Codex's idea. | The code base.",
		"open code":       "Open the code. | OpenCode agrees. | An opcode. | Opening code.",
		"Claude two":      "Claude too. | Claude said so. | Ask Claude-2. | Cloud to cloud.",
		"stop stop":       "Stop, then it stops.",
		"cloud":           "The tests are green.",
		"run the tests":   "The tests are green.",
		"stopped waiting": "The tests are green.",
		"":                "Stop.",
	} {
		for _, played := range rows(played) {
			got, ok := team.Barge(text, played)
			assert.False(t, ok, "%q over %q", text, played)
			assert.Zero(t, got)
		}
	}
}
