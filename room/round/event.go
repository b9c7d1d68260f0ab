package round

import (
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// Besides the types below, Step takes msg.Hearing, msg.Heard and msg.Spoken from the voice service,
// and msg.Say and msg.Stop from the user.
type (
	// From is what a face sent: a msg.Hello, Status, Text, Activity, Done, Spend, Request or Resolved.
	From struct {
		Face string
		Msg  any
	}
	// StoppedAt tells when the user last said stop, under an earlier host.
	StoppedAt time.Time
	// Gathered says that the faces of the last Host are all back, or gone. Unanswered is the round that
	// it left with nothing said, if any.
	Gathered struct{ Unanswered, Host string }
	// Leave takes a face out of the room, or tells of one that left under an earlier host.
	Leave struct{ Face intent.Face }
	// Prefer sets room.lead: the id or name of the face that always leads, or "" for the first to answer.
	Prefer struct{ Lead string }
	// Announce speaks Text in a face's voice at the next sentence break. Announced follows.
	Announce struct{ Key, Face, Text string }
	// Retract drops an announcement that has not been spoken to its end.
	Retract struct{ Key string }
	// Hold keeps back all speech but announcements, while the user is expected to answer one.
	Hold struct{ On bool }
	// Errand gives a child a turn from its parent, outside any round. Its events carry ID as their round.
	Errand struct{ ID, Child, Text string }
	// Tick only lets time pass.
	Tick struct{}
)

// Besides the types below, Step returns msg.Prepare, Speak, Hush and Duck for the voice service, and
// msg.Event for the transcript.
type (
	// To is for a face: a msg.Prompt, Release, Cancel, Settle or Stop.
	To struct {
		Face string
		Msg  any
	}
	// Announced says that an announcement is over. Aloud is false if any of it could not be played.
	// Other speech is held from that moment, until a Hold says otherwise.
	Announced struct {
		Key   string
		Aloud bool
	}
)

// receive handles a face's message. Nothing on this path can open a round, stop one or select a face.
func (m *Machine) receive(face string, message any) {
	if hello, ok := message.(msg.Hello); ok {
		m.join(face, hello)
		return
	}
	who := m.member(face)
	if who == nil {
		return
	}
	switch e := message.(type) {
	case msg.Status:
		m.setStatus(who, e)
	case msg.Text:
		if t := m.running(who, e.Turn); t != nil && e.Offset == t.reply.Len() {
			m.write(t, e.Text)
		}
	case msg.Activity:
		if t := m.running(who, e.Turn); t != nil && e.Tool != "" {
			m.useTool(t, e)
		}
	case msg.Done:
		if t := m.running(who, e.Turn); t != nil {
			m.complete(t, e)
		}
	case msg.Spend:
		if r := m.round; r != nil && r.id == e.Round {
			r.usage = r.usage.Plus(e.Usage)
		}
		m.record(who, msg.Event{Type: msg.Spent, Round: e.Round, Usage: e.Usage})
	case msg.Request:
		who.requests[e.ID] = m.now
	case msg.Resolved:
		delete(who.requests, e.ID)
		who.alive = m.now
	}
}
