package round

import (
	"slices"

	"wireface/bus/msg"
)

// interrupt silences the room and ends the round, but cancels no work on the user's questions.
// Announcements stay, and so do late results that have not had the speaker yet.
func (m *Machine) interrupt() {
	sp := &m.speaker
	var cut []*speech
	if len(sp.late) > 0 && sp.late[0].turn.quoted {
		cut, sp.late = append(cut, sp.late[0]), sp.late[1:]
	}
	if m.round != nil {
		for _, t := range m.round.script {
			cut = append(cut, &t.speech)
			t.cut = t.begun && t.tool == ""
		}
	}
	m.hush()
	if slices.ContainsFunc(cut, func(s *speech) bool { return !s.exhausted() || s.turn.cut && !s.turn.done }) {
		m.tellHowFar()
	}
	for _, s := range cut {
		if s.begun {
			s.next = len(s.lines)
		}
	}
	sp.urgent = slices.DeleteFunc(sp.urgent, func(s *speech) bool { return s.key == "" })
	sp.last = msg.Line{}
	m.ear.bare = nil
	m.endRound()
}

// stop silences the room, cancels every turn and withdraws every request.
func (m *Machine) stop() {
	m.hush()
	m.stoppedAt = m.now
	stopped := msg.Event{Type: msg.Stopped}
	if m.round != nil {
		stopped.Round = m.round.id
	}
	m.record(nil, stopped)
	for _, who := range m.members {
		if len(m.work(who)) > 0 || len(who.requests) > 0 {
			m.tell(who, msg.Stop{})
		}
	}
	for _, t := range slices.Clone(m.turns) {
		if !t.done && !t.begun {
			t.spokeUp = 0
		}
		m.keep(t)
	}
	m.interrupt()
	m.speaker.urgent, m.speaker.late, m.ear.selected = nil, nil, ""
}
