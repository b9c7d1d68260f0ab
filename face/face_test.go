package face_test

import (
	"context"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/data"
)

func TestTurnsRunOneAtATimeInOrder(t *testing.T) {
	r, _ := joined(t)
	first := r.prompt("1")
	r.tell(msg.Prompt{Turn: "2", Text: "2", Held: true})
	r.tell(msg.Prompt{Turn: "3", Text: "3"})
	r.tell(msg.Prompt{Turn: "4", Text: "4", ReadOnly: true})
	r.tell(msg.Cancel{Turn: "3"})

	first.emit(agents.Event{Text: "Looking. "})
	require.Equal(t, msg.Text{Turn: "1", Text: "Looking. "}, next[msg.Text](r))
	first.emit(agents.Event{Tool: "Bash", Detail: "ls"})
	require.Equal(t, msg.Activity{Turn: "1", Tool: "Bash", Detail: "ls"}, next[msg.Activity](r))
	first.emit(agents.Event{Text: "Done."})
	first.end <- nil
	require.Equal(t, msg.Done{Turn: "1", Text: "Looking. Done.", Ending: 9}, next[msg.Done](r))

	r.tell(msg.Release{Turn: "2"})
	second := receive(t, r.turns)
	require.Equal(t, "2", second.Text)
	r.tell(msg.Cancel{Turn: "2"})
	require.Equal(t, agents.Prompt{Text: "4", ReadOnly: true}, receive(t, r.turns).Prompt)
	require.Error(t, second.ctx.Err())
}

func TestANewHostIsToldOfAllThatIsUnderWay(t *testing.T) {
	r, agent := joined(t)
	r.prompt("settled").end <- nil
	r.tell(msg.Settle{Turn: next[msg.Done](r).Turn})
	finished := r.prompt("finished")
	finished.emit(agents.Event{Text: "Yes."})
	finished.end <- nil
	running := r.prompt("running")
	outcome := agent.ask(running.ctx, "run make")
	request := next[msg.Request](r)

	r.HandOver(t)
	hello := next[msg.Hello](r)
	require.False(t, hello.Listen, "--listen acts once")
	require.NotZero(t, hello.Wrote)
	require.Equal(t, []msg.Prompt{{Turn: "finished", Round: "r", Role: msg.Lead}, {Turn: "running", Round: "r", Role: msg.Lead}}, hello.Turns)
	require.Equal(t, msg.Done{Turn: "finished", Text: "Yes."}, next[msg.Done](r))
	require.Equal(t, request, next[msg.Request](r))

	require.NoError(t, running.ctx.Err())
	require.NoError(t, r.answer(msg.Answer{ID: request.ID, Allow: true}))
	require.True(t, receive(t, outcome).Allow)
}

func TestTheFirstAnswerWins(t *testing.T) {
	r, agent := joined(t)
	outcome := agent.ask(r.prompt("1").ctx, "run rm")
	id := next[msg.Request](r).ID
	require.Error(t, r.answer(msg.Answer{ID: "other", Allow: true}))
	require.NoError(t, r.answer(msg.Answer{ID: id, Message: "Use staging"}))
	require.Error(t, r.answer(msg.Answer{ID: id, Allow: true}))
	require.Equal(t, verdict{Decision: agents.Decision{Message: "Use staging"}}, receive(t, outcome))
	require.Equal(t, msg.Resolved{ID: id, Outcome: msg.Denied, Summary: "run rm"}, next[msg.Resolved](r))
}

func TestAWithdrawnRequestCannotBeAllowed(t *testing.T) {
	for name, withdraw := range map[string]func(*rig, context.CancelFunc){
		"by a stop":    func(r *rig, _ context.CancelFunc) { r.tell(msg.Stop{}) },
		"by a cancel":  func(r *rig, _ context.CancelFunc) { r.tell(msg.Cancel{Turn: "1"}) },
		"by the agent": func(_ *rig, cancel context.CancelFunc) { cancel() },
	} {
		t.Run(name, func(t *testing.T) {
			r, agent := joined(t)
			r.prompt("1")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			outcome := agent.ask(ctx, "run rm")
			id := next[msg.Request](r).ID
			withdraw(r, cancel)
			require.Equal(t, msg.Resolved{ID: id, Outcome: msg.Withdrawn}, next[msg.Resolved](r))
			require.Error(t, r.answer(msg.Answer{ID: id, Allow: true}))
			got := receive(t, outcome)
			require.Error(t, got.err)
			require.False(t, got.Allow)
		})
	}
}

func TestAReplyOfAnySizeKeepsItsStartAndItsEnd(t *testing.T) {
	r, _ := joined(t)
	turn := r.prompt("1")
	turn.emit(agents.Event{Text: "First. "})
	for range 300_000 {
		turn.emit(agents.Event{Text: "é"})
	}
	turn.emit(agents.Event{Text: strings.Repeat("€", 10<<20)})
	turn.emit(agents.Event{Text: " Last."})
	turn.end <- nil

	streamed := ""
	for {
		switch m := next[any](r).(type) {
		case msg.Text:
			require.Equal(t, len(streamed), m.Offset)
			streamed += m.Text
		case msg.Done:
			require.LessOrEqual(t, len(m.Text), msg.MaxReply)
			require.True(t, utf8.ValidString(m.Text) && !strings.ContainsRune(m.Text, utf8.RuneError))
			require.True(t, strings.HasPrefix(streamed, "First. é") && strings.HasPrefix(m.Text, streamed))
			require.True(t, strings.HasSuffix(m.Text, "€ Last."))
			require.True(t, strings.Contains(m.Text, "bytes of this reply are left out"))
			return
		}
	}
}

func TestACrashedAgentIsRestartedAndResumed(t *testing.T) {
	r, agent := joined(t)
	require.Empty(t, agent.Resume)
	r.prompt("1").end <- nil
	next[msg.Done](r)
	agent.exit()
	require.Equal(t, "It crashed.", next[msg.Status](r).Failure)
	require.Equal(t, "puppet-1", receive(t, r.launches).Resume)
	require.Empty(t, next[msg.Status](r).Failure)

	require.NoError(t, r.stop())
	r.startFace(data.NewProfile("Zoe", "puppet"))
	require.Equal(t, "puppet-1", receive(t, r.launches).Resume, "and after the face's own restart")
}

func TestASignedOutAgentIsFailedUntilItAnswers(t *testing.T) {
	r, agent := joined(t)
	r.prompt("1").end <- &agents.Failure{Cause: agents.SignedOut, Reason: "Sign in."}
	for next[msg.Status](r).Failure != "Sign in." {
		continue
	}
	require.Equal(t, "Sign in.", next[msg.Done](r).Error)
	receive(t, agent.exited)

	r.prompt("2").emit(agents.Event{Text: "Back."})
	require.Empty(t, next[msg.Status](r).Failure)
}

func TestWithoutAutoStartTheAgentWaitsForAQuestion(t *testing.T) {
	r := newRig(t)
	profile := data.NewProfile("Zoe", "puppet")
	profile.Backend.AutoStart = false
	r.refuse <- &agents.Failure{Cause: agents.Missing, Reason: "Install it."}
	require.False(t, r.startFace(profile).Status.Starting)
	r.tell(msg.Prompt{Turn: "1"})
	require.Equal(t, msg.Done{Turn: "1", Error: "Install it."}, next[msg.Done](r))
	require.Equal(t, "2", r.prompt("2").Text)
}

func TestARefusedFaceEndsWithItsAgent(t *testing.T) {
	r := newRig(t)
	r.startFace(data.NewProfile("Zoe", "puppet"))
	agent := receive(t, r.launches)
	r.tell(msg.Welcome{Refusal: "the room is full"})
	receive(t, agent.exited)
	require.ErrorContains(t, r.stop(), "the room is full")
}
