package round

import (
	"slices"

	"wireface/bus/msg"
)

// errand runs a parent's prompt on its child. The child may write only while its parent may, and its
// reply goes to the transcript for the parent, unspoken.
func (m *Machine) errand(e Errand) {
	child := m.member(e.Child)
	if child == nil {
		return
	}
	if len(m.work(child)) >= maxWaiting {
		m.record(child, msg.Event{Type: msg.Failure, Round: e.ID, Role: msg.Errand, Text: "It has too many prompts waiting."})
		return
	}
	p := msg.Prompt{Round: e.ID, Role: msg.Errand, Question: e.Text, Sole: true, ReadOnly: !m.atWork(m.member(child.parent))}
	p.Held = !p.ReadOnly && m.blocker(child) != nil
	p.Text = m.errandPrompt(child, e.Text, p.ReadOnly)
	t := m.prompt(child, p)
	t.late, t.awaited = true, true
}

// recallErrands cancels the errands that may write, once their parents no longer may.
func (m *Machine) recallErrands() {
	for _, t := range slices.Clone(m.turns) {
		if m.gathered && t.Role == msg.Errand && !t.ReadOnly && !m.atWork(m.member(t.by.parent)) {
			m.cancel(t)
		}
	}
}

func (m *Machine) report(t *turn) {
	if t.late = false; t.failure != "" {
		m.recordTurn(t, msg.Failure, t.failure)
	} else {
		m.recordTurn(t, msg.Reported, t.reply.String())
	}
	m.settle(t)
}
