package round

import (
	"slices"

	"wireface/bus/msg"
)

// adopt takes over a turn that the room has lost track of, as one from an earlier host. Its round is
// over, so it ends in a late result, unless the user has said stop since it was given.
func (m *Machine) adopt(who *member, p msg.Prompt) {
	switch known := first(m.turns, func(t *turn) bool { return t.Turn == p.Turn }); {
	case known != nil:
		known.Held = known.Held || p.Held // its Release may have been lost
	case p.Role == msg.Comment || p.Time.Before(m.stoppedAt):
		m.tell(who, msg.Cancel{Turn: p.Turn})
	default:
		t := m.track(who, p)
		t.late, t.awaited, t.adopted = true, true, true
	}
}

// gather ends a change of host. A question that was lost with the last one does not vanish unremarked.
func (m *Machine) gather(g Gathered) {
	m.gathered = true
	if g.Unanswered == "" || slices.ContainsFunc(m.turns, func(t *turn) bool { return t.Round == g.Unanswered }) {
		return
	}
	const reason = "It was the host, and went before the question was answered."
	m.record(nil, msg.Event{Type: msg.Failure, Round: g.Unanswered, Face: g.Host, Name: m.nameOf(g.Host), Text: reason})
	m.notice(g.Unanswered, "", "Your question was lost with the host. Please ask again.")
}
