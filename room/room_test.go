package room_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
)

var mute = msg.Hello{Mute: true}

func TestAClashingOrSurplusFaceIsRefused(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	r.join("claude", mute)
	_, welcome := r.knock("other", msg.Hello{Mute: true, Aliases: []string{"Claude"}})
	require.Contains(t, welcome.Refusal, "Claude")
	for i := range 31 {
		r.join(fmt.Sprint("face-", i), mute)
	}
	_, welcome = r.knock("codex", mute)
	require.Contains(t, welcome.Refusal, "full")
	require.Len(t, r.look().Members, 32)
}

func TestBadTextIsRefusedAndOpensNoRound(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	r.join("claude", mute)
	require.ErrorContains(t, r.call(msg.Say{Text: " \n"}), "empty")
	require.ErrorContains(t, r.call(msg.Say{Text: strings.Repeat("a", msg.MaxQuestion+1)}), "over 256 KiB")
	require.ErrorContains(t, r.call(msg.Say{Text: "Hi", To: "codex"}), `no face named "codex"`)
	require.Empty(t, r.look().Open)
}

func TestOnlyTheUserAnswersAndOnlyOnce(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	claude, codex := r.join("claude", mute), r.join("codex", mute)
	claude.send(msg.Request{ID: "q", Face: "codex", Action: "run make", Input: []byte(`{"command":"make"}`)})
	r.until(msg.Asked)
	require.Equal(t, "claude", r.look().Requests[0].Face, "a request is its sender's, whatever it claims")

	allow := msg.Answer{Face: "claude", ID: "q", Allow: true}
	for _, face := range []*client{claude, codex} {
		for _, m := range []any{allow, msg.Say{Text: "Hi"}, msg.Listen{On: true}, msg.PanelLink{}} {
			require.ErrorContains(t, face.Call(t.Context(), bus.Room, m, nil), "only the user")
		}
	}
	denied := make(chan error)
	go func() { denied <- r.call(msg.Answer{Face: "claude", ID: "q"}) }()
	answer, d := bustest.Next[msg.Answer](t, claude.Client)
	require.False(t, answer.Allow)
	require.ErrorContains(t, r.call(allow), "not open", "while the first answer is still on its way")
	d.Reply(nil, nil)
	require.NoError(t, <-denied)
	claude.send(msg.Resolved{ID: "q", Outcome: msg.Denied})
	require.Equal(t, []string{"answered claude denied: run make"}, r.until(msg.Answered))
}

func TestANewHostKeepsTheOrderTheLeadAndTheMutedMicrophone(t *testing.T) {
	r := newRig(t)
	r.host("claude")
	claude := r.join("claude", msg.Hello{Mute: true, Listen: true})
	opencode := r.join("opencode", msg.Hello{Mute: true, Lead: "claude"})
	codex := r.join("codex", msg.Hello{Mute: true, Lead: "opencode"})
	require.NoError(t, r.call(msg.Listen{On: false}))
	require.False(t, next[msg.Remember](codex).Listening)
	require.NoError(t, r.call(msg.Say{Text: "Codex, are you there?"}))
	r.until(msg.UserSaid)

	claude.Close()
	r.host("codex")
	codex.greet()
	opencode.greet()
	lines := r.until(msg.Hosting)
	require.Subset(t, lines, []string{"round_end", "left claude", "hosting codex"})
	roster := r.look()
	require.Equal(t, []string{"opencode", "codex"}, []string{roster.Members[0].Face, roster.Members[1].Face})
	require.True(t, roster.Members[1].Host)
	require.Equal(t, "opencode", roster.Lead)

	r.join("gemini", msg.Hello{Mute: true, Listened: true})
	require.False(t, r.look().Listening, "a remembered setting does not undo the user's mute")
	require.NoError(t, r.call(msg.Say{Text: "Claude, are you there?"}))
	require.Contains(t, r.until(msg.RoundEnd), "notice Claude has left the room.")
}
