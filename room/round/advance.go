package round

import (
	"slices"
	"time"

	"wireface/bus/msg"
)

// advance takes the round as far as it can go. Each phase returns true if it changed something.
// Only text is waited for here, never speech, so the next voice is ready when the last one ends.
func (m *Machine) advance() {
	for r, moved := m.round, true; r != nil && moved; {
		m.holdAnswers(r)
		switch r.phase {
		case answering:
			moved = m.awaitAnswer(r)
		case commenting:
			moved = m.awaitComment(r)
		case concluding:
			moved = m.awaitConclusion(r)
		case speaking:
			moved = false
		}
	}
}

// skip stops waiting for a turn, which goes on to a late result.
func (m *Machine) skip(t *turn, why string) {
	m.recordTurn(t, msg.Skipped, why)
	t.late = true
	m.round.script = without(m.round.script, t)
}

// stalled says why the round, which has waited for a member since the given time, should stop.
// It returns "" to wait on.
func (m *Machine) stalled(who *member, since time.Time) string {
	for _, raised := range who.requests {
		if m.due(later(raised, m.round.since).Add(permissionLimit)) {
			return who.Name + " is waiting for a permission."
		}
	}
	if m.due(since.Add(turnLimit)) {
		return who.Name + " is taking too long."
	}
	return ""
}

// able reports whether a member is still here and not known to have failed.
func (m *Machine) able(who *member) bool { return slices.Contains(m.members, who) && !who.failed() }

func (m *Machine) ready(who *member) bool { return !who.status.Starting && len(m.work(who)) == 0 }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
