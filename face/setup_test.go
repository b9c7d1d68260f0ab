package face_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/bus"
	"wireface/bus/msg"
	"wireface/data"
)

func (r *rig) configure(c msg.Configure) (options msg.Options, err error) {
	err = r.Call(r.t.Context(), bus.Face("zoe"), c, &options)
	return options, err
}

func (r *rig) set(c msg.Configure) msg.Options {
	r.t.Helper()
	options, err := r.configure(c)
	require.NoError(r.t, err)
	return options
}

// working returns a face whose agent is in a turn, and so is certainly running.
func working(t *testing.T) (*rig, *puppet, *puppetTurn) {
	r, agent := joined(t)
	turn := r.prompt("1")
	turn.emit(agents.Event{Text: "Working."})
	return r, agent, turn
}

func TestAModeChangesMidTurnAndIsSaved(t *testing.T) {
	r, agent, turn := working(t)
	require.Equal(t, "plan", r.set(msg.Configure{Mode: "plan"}).Mode)
	require.Equal(t, "plan", receive(t, agent.modes))
	require.NoError(t, turn.ctx.Err())
	_, err := r.configure(msg.Configure{Mode: "wild"})
	require.ErrorContains(t, err, `no mode "wild"`)

	require.NoError(t, r.stop())
	require.True(t, r.startFace(data.Profile{}).Status.ReadOnly)
	require.Equal(t, "plan", receive(t, r.launches).Mode)
}

func TestSkippingNeedsConfirmationAndEndingItCannotWait(t *testing.T) {
	r, _, turn := working(t)
	_, err := r.configure(msg.Configure{Mode: "bypass"})
	require.ErrorContains(t, err, "must be confirmed")

	require.True(t, r.set(msg.Configure{Mode: "bypass", Confirmed: true}).Unattended)
	require.NoError(t, turn.ctx.Err(), "the restart waits for the turn")
	turn.end <- nil
	restarted := receive(t, r.launches)
	require.Equal(t, [2]string{"bypass", "puppet-1"}, [2]string{restarted.Mode, restarted.Resume})

	turn = r.prompt("2")
	require.False(t, r.set(msg.Configure{Mode: "default"}).Unattended)
	require.Error(t, turn.ctx.Err())
	require.Equal(t, "ask", receive(t, r.launches).Mode)
}

func TestModesCarryOverByMeaningAndEachAgentKeepsItsConversation(t *testing.T) {
	for mode, carried := range map[string]string{"plan": "look", "auto": "careful", "bypass": "careful"} {
		t.Run(mode, func(t *testing.T) {
			r, _, turn := working(t)
			r.set(msg.Configure{Mode: mode, Confirmed: true})
			require.Equal(t, carried, r.set(msg.Configure{Agent: "other"}).Mode)
			require.Error(t, turn.ctx.Err(), "the switch takes effect at once")
			if mode == "bypass" {
				require.Contains(t, next[msg.Notice](r).Text, "Permissions are skipped")
			}
			require.Contains(t, next[msg.Notice](r).Text, "in the mode "+carried)
			require.True(t, next[msg.Done](r).Stopped)
			other := receive(t, r.launches)
			require.Equal(t, [3]string{"other", carried, ""}, [3]string{other.kind, other.Mode, other.Resume})

			r.set(msg.Configure{Agent: "puppet"})
			require.Equal(t, "puppet-1", receive(t, r.launches).Resume)
		})
	}
}

func TestASwitchMadeInTheProfileCarriesByMeaningToo(t *testing.T) {
	r, _, _ := working(t)
	r.set(msg.Configure{Mode: "auto"})
	r.set(msg.Configure{Model: "big"})
	require.NoError(t, r.stop())
	require.NoError(t, r.data.EditProfile("zoe", data.Set("backend.type", "other")))
	require.Equal(t, msg.Setup{Agent: "other", Mode: "careful"}, r.startFace(data.Profile{}).Status.Setup)
	require.Equal(t, "big", r.set(msg.Configure{Agent: "puppet"}).Model)
}

func TestAnAgentCannotLoosenItsOwnMode(t *testing.T) {
	r, agent, turn := working(t)
	require.NoError(t, r.data.EditProfile("zoe", data.Set("backend.skip_permissions", true), data.Set("backend.options.cli_args", []string{"--yolo"})))
	agent.ModeChanged("bypass")
	require.Error(t, turn.ctx.Err())
	restarted := receive(t, r.launches)
	require.Equal(t, "ask", restarted.Mode)
	require.Empty(t, restarted.Args)
}

func TestAModeThatAnotherAgentWantsIsPutToTheUser(t *testing.T) {
	r, agent, _ := working(t)
	for _, allow := range []bool{false, true} {
		require.Equal(t, "ask", r.set(msg.Configure{Mode: "auto", AskedBy: "claude", Confirmed: true}).Mode)
		request := next[msg.Request](r)
		require.Contains(t, request.Action, "as claude asked")
		require.NoError(t, r.answer(msg.Answer{ID: request.ID, Allow: allow}))
	}
	require.Equal(t, "auto", receive(t, agent.modes))
	require.Empty(t, agent.modes, "the denied wish changed nothing")
}

func TestANewConversationAndANewModel(t *testing.T) {
	r, _, turn := working(t)
	r.set(msg.Configure{Model: "big"})
	turn.end <- nil
	agent := receive(t, r.launches)
	require.Equal(t, [2]string{"big", "puppet-1"}, [2]string{agent.Model, agent.Resume})

	r.prompt("2").emit(agents.Event{Text: "Working."})
	r.set(msg.Configure{Fresh: true, Model: "Default"})
	agent = receive(t, r.launches)
	require.Equal(t, [2]string{"", ""}, [2]string{agent.Model, agent.Resume})
}

func TestADenialCanEndTheTurnAndItsMessageIsNotLost(t *testing.T) {
	r, agent, turn := working(t)
	outcome := agent.ask(turn.ctx, "run deploy")
	require.NoError(t, r.answer(msg.Answer{ID: next[msg.Request](r).ID, Message: "Use staging", Interrupt: true}))
	require.False(t, receive(t, outcome).Allow)
	require.True(t, next[msg.Done](r).Stopped)
	require.Contains(t, r.prompt("2").Text, "Use staging")
}

func TestAnAllowThatTheUserWasToldHadFailedIsRefused(t *testing.T) {
	r, agent, turn := working(t)
	outcome := agent.ask(turn.ctx, "run rm")
	id, past := next[msg.Request](r).ID, time.Now().Add(-time.Second)
	require.ErrorContains(t, r.answer(msg.Answer{ID: id, Allow: true, Expires: past}), "too late")
	require.NoError(t, r.answer(msg.Answer{ID: id, Expires: past}))
	require.False(t, receive(t, outcome).Allow)
}

func TestUsageIsCountedForTheRoundAndTheFace(t *testing.T) {
	r, agent, turn := working(t)
	agent.Spent(agents.Usage{Input: 100, Output: 10, Cost: 0.25})
	agent.Spent(agents.Usage{Input: 1, Output: 2, Cost: 0.5})
	turn.end <- nil
	spent := msg.Usage{Input: 101, Output: 12, Cost: 0.75}
	require.Equal(t, msg.Spend{Round: "r", Usage: spent}, next[msg.Spend](r))
	agent.Spent(agents.Usage{Input: 1})
	require.Equal(t, spent.Plus(msg.Usage{Input: 1}), next[msg.Status](r).Usage)
}

func TestAnotherRoomsWriterKeepsTheFolder(t *testing.T) {
	r := newRig(t)
	folder := r.startFace(data.NewProfile("Zoe", "puppet")).Folder
	release, _, err := r.leases.TakeFolder(data.Writer{Folder: folder, Room: "elsewhere", Face: "max", Name: "Max"})
	require.NoError(t, err)
	oneOfSeveral := r.prompt("1")
	require.True(t, oneOfSeveral.ReadOnly)
	require.Contains(t, oneOfSeveral.Text, "Max is changing files")
	oneOfSeveral.end <- nil

	r.tell(msg.Prompt{Turn: "2", Sole: true})
	for next[msg.Status](r).WaitsFor != "Max" {
		continue
	}
	release()
	require.False(t, receive(t, r.turns).ReadOnly)
}

func TestASwitchDoesNotWaitForASlowStart(t *testing.T) {
	r := newRig(t)
	r.refuse <- errHang
	r.startFace(data.NewProfile("Zoe", "puppet"))
	require.Eventually(t, func() bool { return len(r.refuse) == 0 }, time.Minute, time.Millisecond)
	r.set(msg.Configure{Agent: "other"})
	require.Equal(t, "other", receive(t, r.launches).kind)
}

func TestAModeChosenWithAPlanSurvivesAPendingRestart(t *testing.T) {
	r, agent, _ := working(t)
	r.set(msg.Configure{Model: "big"})
	agent.ModeChanged("auto")
	require.Equal(t, "auto", r.set(msg.Configure{}).Mode)
}

func TestBackgroundWorkIsDisplacedOnlyByAnotherWriter(t *testing.T) {
	r, agent, turn := working(t)
	require.False(t, agent.Displaced(), "not by the face's own turn")
	turn.end <- nil
	next[msg.Done](r)
	require.False(t, agent.Displaced())
	release, _, err := r.leases.TakeFolder(data.Writer{Folder: "/", Face: "max"})
	require.NoError(t, err)
	defer release()
	require.True(t, agent.Displaced())
}

func TestATurnThatEndsAtADenialIsNotAPass(t *testing.T) {
	r, agent := joined(t)
	turn := r.prompt("1")
	outcome := agent.ask(turn.ctx, "run deploy")
	require.NoError(t, r.answer(msg.Answer{ID: next[msg.Request](r).ID, Message: "Use staging"}))
	receive(t, outcome)
	turn.end <- nil
	require.Contains(t, next[msg.Notice](r).Text, "goes with your next question")
	require.True(t, next[msg.Done](r).Stopped)
}
