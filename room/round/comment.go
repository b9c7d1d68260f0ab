package round

import (
	"slices"

	"wireface/bus/msg"
)

// awaitComment asks the others, one at a time, and then asks the lead to conclude.
func (m *Machine) awaitComment(r *round) bool {
	if r.current != nil {
		return m.collectComment(r)
	}
	r.commenters = slices.DeleteFunc(r.commenters, func(who *member) bool { return !m.able(who) })
	if who := first(r.commenters, m.ready); who != nil {
		r.commenters = without(r.commenters, who)
		r.current = m.prompt(who, msg.Prompt{Role: msg.Comment, ReadOnly: true, Text: m.commentPrompt(who)})
		return true
	}
	for _, who := range r.commenters {
		if why := m.stalled(who, r.since); why != "" {
			r.commenters = without(r.commenters, who)
			m.record(who, msg.Event{Type: msg.Skipped, Round: r.id, Role: msg.Comment, Text: why})
			return true
		}
	}
	if len(r.commenters) > 0 {
		return false
	}
	r.phase = speaking
	if lead := r.lead.by; r.commented && m.able(lead) {
		readOnly := r.lead.ReadOnly || m.blocker(lead) != nil
		r.current = m.prompt(lead, msg.Prompt{Role: msg.Conclude, ReadOnly: readOnly, Text: m.conclusionPrompt(lead, readOnly)})
		r.current.awaited = true
		r.phase, r.since, r.script = concluding, m.now, append(r.script, r.current)
	}
	return true
}

// collectComment waits for the whole comment, since only its last sentence tells whether it is a pass.
func (m *Machine) collectComment(r *round) bool {
	t := r.current
	if !t.done {
		why := m.stalled(t.by, r.since)
		if why == "" {
			return false
		}
		m.recordTurn(t, msg.Skipped, why)
		m.cancel(t)
	} else if t.usable() {
		m.share(t)
		r.script, r.commented = append(r.script, t), true
	}
	r.current, r.since = nil, m.now
	return true
}

func (m *Machine) awaitConclusion(r *round) bool {
	t := r.current
	if !t.done {
		why := m.stalled(t.by, r.since)
		if why == "" {
			return false
		}
		m.skip(t, why)
	} else if t.usable() {
		m.share(t)
	}
	r.phase = speaking
	return true
}
