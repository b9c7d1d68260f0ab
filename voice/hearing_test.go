package voice_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/voice/voicetest"
)

const (
	question  = "What is the weather like in London?"
	longReply = "The build has finished and all of the tests are passing on the main branch, " +
		"so the next thing to look at is the slow query in the report page, which reads every row of the table said, " +
		"and after that there are a few small changes to make in the documentation before the release goes out."
)

func pause(d time.Duration) []float32 { return make([]float32, int(d.Seconds()*voicetest.Rate)) }

func TestTheUserIsHeardAndTheFaceAnswers(t *testing.T) {
	rig, r := listeningRoom(t)
	rig.Say(t, "Codex, what do you think?")
	hearing, heard := next[msg.Hearing](r, nil), r.heard()
	assert.Equal(t, "codex what do you think", plain(heard.Text))
	assert.True(t, heard.Began.Equal(hearing.Began) && heard.Ended.After(heard.Began))
	assert.False(t, heard.Over || heard.Foreign)

	stop := rig.Record(t)
	require.False(t, r.say("claude", "The tests are passing on the main branch."))
	assert.Contains(t, plain(rig.Transcribe(t, stop())[0]), "passing on the main")

	require.NoError(t, r.stdin.Close())
	require.NoError(t, r.wait())
	assert.NotContains(t, strings.ToLower(r.stderr.String()+r.stdout.String()), "think", "what was heard is not logged")
}

func TestOurOwnVoiceIsAlwaysMarked(t *testing.T) {
	rig, r := listeningRoom(t)
	require.False(t, r.say("claude", "This is said while the user still wears headphones."))
	for _, path := range []struct {
		delay time.Duration
		gain  float64
	}{{500 * time.Millisecond, 1}, {120 * time.Millisecond, 0.3}, {30 * time.Millisecond, 0.03}} {
		rig.Echo(t, path.delay, path.gain)
		r.seen, r.read = nil, 0
		for _, line := range []string{"Yes?", "Wait, Codex should stop the server.", "Yes."} {
			require.False(t, r.say("claude", line))
		}
		rig.Play(t, slices.Concat(pause(2*time.Second), rig.Synthesise(t, question)))
		first := r.heard()
		assert.Contains(t, plain(first.Text), "like in london", "%+v", path)
		for _, h := range all[msg.Heard](r) {
			assert.True(t, h.Echo != "" || h.Began.Equal(first.Began), "%+v: %+v", path, h)
		}
		assert.Len(t, all[msg.Hearing](r), 1, "%+v", path)
	}
}

func TestAnInterruptionIsHeardOverAVoice(t *testing.T) {
	for _, c := range []struct {
		gain       float64
		said, word string
	}{{0, "Stop.", "stop"}, {0.3, "Stop.", "stop"}, {0.3, "Codex, what do you think?", "codex"}} {
		t.Run(fmt.Sprint(c.word, " with echo ", c.gain), func(t *testing.T) {
			rig, r := listeningRoom(t)
			rig.Echo(t, 120*time.Millisecond, c.gain)
			said := slices.Concat(pause(2500*time.Millisecond), rig.Synthesise(t, c.said))
			require.False(t, r.say("claude", "Here it is."))
			r.start("claude", longReply)
			rig.Play(t, slices.Repeat(said, 2))
			heard := next(r, func(h msg.Heard) bool { return slices.Contains(words(h.Text), c.word) })
			assert.True(t, heard.Over)
			assert.Empty(t, all[msg.Hearing](r))
			r.send(msg.Hush{})
			require.False(t, r.say("claude", "Stopped."), "the hushed line gets no Spoken")
		})
	}
}

func TestAnAnswerSoonAfterTheVoiceIsClean(t *testing.T) {
	for _, gain := range []float64{0, 0.3} {
		t.Run(fmt.Sprint("echo ", gain), func(t *testing.T) {
			rig, r := listeningRoom(t)
			rig.Echo(t, 60*time.Millisecond, gain)
			yes := slices.Concat(pause(400*time.Millisecond), rig.Synthesise(t, "Yes, go ahead."))
			require.False(t, r.say("claude", "Claude wants to run the tests in the main folder. Allow it?"))
			rig.Play(t, yes)
			heard := next(r, func(h msg.Heard) bool { return !h.Partial && strings.Contains(h.Text, "ahead") })
			assert.Equal(t, "yes go ahead", plain(heard.Text))
			assert.Equal(t, msg.Heard{Text: heard.Text, Sure: true, Began: heard.Began, Ended: heard.Ended}, heard)
		})
	}
}

func TestALongEchoInterruptsNothing(t *testing.T) {
	rig, r := listeningRoom(t)
	rig.Echo(t, 120*time.Millisecond, 0.32)
	require.False(t, r.say("claude", longReply))
	require.False(t, r.say("claude", "That is all there is to report for the moment."))
	rig.Play(t, slices.Concat(pause(2*time.Second), rig.Synthesise(t, question)))
	user := r.heard()
	assert.Contains(t, plain(user.Text), "london")
	for _, h := range all[msg.Heard](r) {
		assert.True(t, h.Echo != "" || h.Began.Equal(user.Began), "%+v", h)
		assert.NotRegexp(t, `\b(stop|wait|quiet|claude|codex|opencode)\b`, plain(h.Text))
	}
}
