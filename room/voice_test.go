package room_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/bustest"
	"wireface/bus/msg"
)

var ready = msg.VoiceStatus{Microphone: msg.Ready, Speaker: msg.Ready}

func reply(face *client, text string) {
	face.send(msg.Done{Turn: next[msg.Prompt](face).Turn, Text: text})
}

func TestADeadVoiceIsRestartedAndTheRoundGoesOn(t *testing.T) {
	r := newRig(t)
	r.host("claude-2")
	claude := r.join("claude-2", msg.Hello{Listen: true})
	voice, process := r.playVoice(ready)
	cast := next[msg.Cast](voice)
	require.True(t, cast.Listen)
	require.Equal(t, "Claude two", cast.Faces[0].Names[0])
	r.until(msg.Listening)

	voice.send(msg.Heard{Text: "What now?"})
	reply(claude, "First this. Then that.")
	require.Equal(t, "First this.", next[msg.Speak](voice).Text)
	voice.Close()
	require.NoError(t, process.Kill())

	voice, _ = r.playVoice(ready)
	line := next[msg.Speak](voice)
	require.Equal(t, "Then that.", line.Text)
	voice.send(msg.Spoken{ID: line.ID})
	require.Equal(t, []string{"heard What now?", "said claude-2 First this. Then that.", "listening", "round_end"}, r.until(msg.RoundEnd))
}

func TestWithoutAVoiceTheRoomSaysWhyOnceAndGoesOn(t *testing.T) {
	r := newRig(t)
	r.voice = filepath.Join(t.TempDir(), "missing")
	r.host("claude")
	claude := r.join("claude", msg.Hello{Listen: true})
	var lines []string
	for range 2 {
		require.NoError(t, r.call(msg.Say{Text: "What now?"}))
		reply(claude, "First this. Then that.")
		lines = append(lines, r.until(msg.RoundEnd)...)
		r.host("claude")
		claude.greet()
		r.until(msg.Hosting)
	}
	all := strings.Join(lines, "\n")
	require.Equal(t, 1, strings.Count(all, "The voice program cannot be started"), all)
	require.Equal(t, 2, strings.Count(all, "said claude First this. Then that."), all)
}

func TestASpokenAnswerReachesTheFaceAndOurOwnVoiceDoesNot(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	claude := r.join("claude", msg.Hello{Listen: true})
	voice, _ := r.playVoice(ready)
	claude.send(msg.Request{ID: "q", Action: "run make", Input: []byte(`{}`), Time: time.Now()})
	question := next[msg.Speak](voice)
	require.Contains(t, question.Text, "Claude wants to run make")
	voice.send(msg.Spoken{ID: question.ID})
	voice.send(msg.Heard{Text: "Yes.", Sure: true, Echo: question.Text, Began: time.Now(), Ended: time.Now()})
	voice.send(msg.Hearing{Began: time.Now()})
	voice.send(msg.Heard{Text: "No, use staging.", Began: time.Now(), Ended: time.Now()})

	answer, _ := bustest.Next[msg.Answer](t, claude.Client)
	require.False(t, answer.Allow)
	require.Contains(t, strings.ToLower(answer.Message), "use staging")
}

func TestSpeechWithNoWordsGetsACueAndAClickDoesNot(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	r.join("claude", msg.Hello{Listen: true})
	voice, _ := r.playVoice(ready)
	r.until(msg.Listening)
	now := time.Now()
	for _, length := range []time.Duration{50 * time.Millisecond, time.Second} {
		voice.send(msg.Heard{Began: now, Ended: now.Add(length)})
	}
	voice.send(msg.Heard{Text: "What now?"})
	require.Equal(t, []string{"notice I did not catch that. Please say it again.", "heard What now?"}, r.until(msg.UserSaid))
}
