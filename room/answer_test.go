package room_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/bus/bustest"
	"wireface/bus/msg"
)

func TestAnAnswerThatTheRequestDoesNotOfferAllowsNothing(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	claude := r.join("claude", mute)
	choices := []msg.Choice{{ID: "a", Label: "SQLite", Allow: true}, {ID: "b", Label: "Keep planning"}}
	for _, q := range []msg.Request{{ID: "plain"}, {ID: "rich", Editable: true, Always: "requests to run make"}, {ID: "question", Question: true, Choices: choices}} {
		q.Input = []byte(`{}`)
		claude.send(q)
		r.until(msg.Asked)
	}
	for cause, a := range map[string]msg.Answer{
		"only once":               {ID: "plain", Allow: true, Always: true},
		"cannot take other input": {ID: "plain", Allow: true, Input: []byte(`{}`)},
		"takes no message":        {ID: "plain", Allow: true, Message: "but not on prod"},
		"both allows and denies":  {ID: "plain", Allow: true, Interrupt: true},
		"allows and denies":       {ID: "rich", Always: true},
		"a JSON object":           {ID: "rich", Allow: true, Input: []byte(`null`)},
		"give one of":             {ID: "rich", Allow: true, Always: true, Input: []byte(`{}`)},
		"this is a question":      {ID: "question", Allow: true},
		"no choice":               {ID: "question", Allow: true, Choice: "c"},
		"does the opposite":       {ID: "question", Allow: true, Choice: "b"},
	} {
		a.Face = "claude"
		require.ErrorContains(t, r.call(a), cause)
	}

	good := make(chan error)
	go func() { good <- r.call(msg.Answer{Face: "claude", ID: "question", Allow: true, Choice: "a"}) }()
	first, d := bustest.Next[msg.Answer](t, claude.Client)
	require.Equal(t, "a", first.Choice, "no refused answer reached the face")
	d.Reply(nil, nil)
	require.NoError(t, <-good)
}

func TestACaptionStaysWhileItsFaceWorks(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	claude := r.join("claude", mute)
	require.NoError(t, r.call(msg.Say{Text: "Fix it."}))
	turn := next[msg.Prompt](claude).Turn
	claude.send(msg.Text{Turn: turn, Text: "First I will look."})
	claude.send(msg.Activity{Turn: turn, Tool: "Bash"})
	require.Equal(t, msg.Floor{Face: "claude", Text: "First I will look."}, next[msg.Floor](claude))
	claude.send(msg.Done{Turn: turn, Text: "First I will look."})
	require.Zero(t, next[msg.Floor](claude))
}
