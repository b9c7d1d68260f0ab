package round

import (
	"slices"
	"strings"

	"wireface/bus/msg"
	"wireface/room/prose"
)

// complete takes from a turn's result whatever did not come as it was written, and finishes the turn.
func (m *Machine) complete(t *turn, result msg.Done) {
	if have := t.reply.Len(); have < result.Ending && result.Ending <= len(result.Text) {
		m.write(t, result.Text[have:result.Ending])
		m.breakOff(t)
	}
	m.write(t, result.Text[min(t.reply.Len(), len(result.Text)):])
	if result.Stopped {
		m.abandon(t)
	} else {
		m.finish(t, result.Error)
	}
}

// abandon ends a turn that the user stopped at its face. If the round hung on it, that ends too.
func (m *Machine) abandon(t *turn) {
	r := m.round
	decisive := r != nil && (r.phase == answering && slices.Equal(r.contenders(), []*turn{t}) || r.phase == concluding && r.current == t)
	t.done, t.spokeUp = true, 0
	m.keep(t)
	m.recordTurn(t, msg.Stopped, "")
	if decisive {
		m.interrupt()
	}
}

// finish ends a turn's text, and settles the turn unless it has something to say.
func (m *Machine) finish(t *turn, failure string) {
	if t.done, t.failure = true, failure; failure == "" {
		m.addLines(t, t.splitter.Flush())
		if text := t.reply.String(); t.spokeUp == 0 && strings.TrimSpace(text) != "" && !prose.IsPass(text) {
			m.addLines(t, []string{"My reply is on screen."}) // it has no words, but it is not a pass
		}
	}
	switch {
	case t.Role == msg.Errand:
		m.report(t)
	case failure != "":
		m.keep(t)
		m.recordTurn(t, msg.Failure, failure)
		if t.late && t.awaited && !t.excused {
			m.notice(t.Round, "", failedToAnswer(t.by.Name, failure))
		}
	case t.spokeUp == 0 || t.Role == msg.Comment && prose.EndsInPass(t.reply.String()):
		t.spokeUp = 0
		m.recordTurn(t, msg.Passed, "")
		m.settle(t)
	case t.late:
		m.deliverLate(t)
	case t.begun:
		m.keep(t)
	}
}

// keep puts what a turn has written into the transcript, as said or as held, and settles it.
func (m *Machine) keep(t *turn) {
	text := t.reply.String()
	switch {
	case t.begun && !t.quoted:
		t.quoted = true
		e := t.event(msg.FaceSaid, text)
		e.Prefaced = t.prefaced
		m.record(t.by, e)
	case t.spokeUp != 0 && !t.settled:
		t.by.backlog.unheard = true
		m.recordTurn(t, msg.Held, text)
	}
	m.settle(t)
}

func (m *Machine) settle(t *turn) {
	if !t.settled {
		t.settled = true
		m.turns = without(m.turns, t)
		if t.done {
			m.tell(t.by, msg.Settle{Turn: t.Turn})
		}
	}
}

// cancel interrupts a running turn.
func (m *Machine) cancel(t *turn) {
	m.tell(t.by, msg.Cancel{Turn: t.Turn})
	if !t.begun {
		t.spokeUp = 0 // half a comment is of no use, and may have been going to pass
	}
	m.keep(t)
}

// deliverLate queues the part of a late result that the user has not heard: what it wrote after its
// last tool, if anything. The rest of a reply that the user cut short is only stored, and so is a
// mere second opinion on a question that outlived its host.
func (m *Machine) deliverLate(t *turn) {
	if t.adopted && !t.worked && t.Round == m.lastLate {
		t.awaited = false
		m.keep(t)
		return
	}
	m.share(t)
	if t.ending < len(t.lines) && m.speaker.playing != &t.speech {
		t.next = max(t.next, t.ending)
	}
	if t.cut || t.exhausted() {
		m.keep(t)
		return
	}
	m.speaker.late, m.lastLate = append(m.speaker.late, &t.speech), t.Round
}
