package round

import (
	"strings"

	"wireface/bus/msg"
	"wireface/room/prose"
)

// turn is one prompt and its reply. It is running until it is done, and is settled when its result
// is in the transcript.
type turn struct {
	msg.Prompt
	speech
	by       *member
	reply    strings.Builder
	splitter prose.Splitter

	spokeUp uint64 // orders turns by when they had a whole sentence; 0 before that
	tool    string // the tool in use since the last text
	worked  bool   // it has used a tool
	ending  int    // the first line after its last tool
	failure string

	done, settled bool
	quoted        bool // it is in the transcript as said
	excused       bool // the room has already said that its agent is failing
	late          bool // no round waits for it any more
	awaited       bool // it is, or may yet be, the answer to its question
	cut           bool // the user interrupted it, and it has done no work since
}

// usable reports whether the turn has something to say.
func (t *turn) usable() bool { return t.spokeUp != 0 && t.failure == "" }

// prompt gives a face a turn in the current round.
func (m *Machine) prompt(who *member, p msg.Prompt) *turn {
	p.Turn, p.Round, p.Question = m.newID(), m.round.id, m.round.question
	m.tell(who, p)
	if !p.ReadOnly && !p.Held {
		who.wrote = m.now
	}
	return m.track(who, p)
}

func (m *Machine) track(who *member, p msg.Prompt) *turn {
	p.Text, p.Question = "", ""
	t := &turn{Prompt: p, by: who}
	t.speech = speech{face: who.ID, turn: t}
	m.turns = append(m.turns, t)
	return t
}

// work returns a member's running turns, oldest first.
func (m *Machine) work(who *member) []*turn {
	var turns []*turn
	for _, t := range m.turns {
		if t.by == who && !t.done {
			turns = append(turns, t)
		}
	}
	return turns
}

// running finds the turn that a face's output belongs to, and takes the output as a sign of life.
func (m *Machine) running(who *member, id string) *turn {
	who.alive = m.now
	return first(m.turns, func(t *turn) bool { return t.Turn == id && t.by == who && !t.done })
}

func (m *Machine) write(t *turn, text string) {
	if text == "" {
		return
	}
	t.tool = ""
	t.reply.WriteString(text)
	m.addLines(t, t.splitter.Write(text))
}

func (m *Machine) addLines(t *turn, sentences []string) {
	t.add(sentences...)
	if t.spokeUp == 0 && len(t.lines) > 0 {
		t.spokeUp = m.number()
	}
}

func (m *Machine) useTool(t *turn, a msg.Activity) {
	m.breakOff(t)
	t.tool = strings.TrimSpace(a.Tool + " " + a.Detail)
	m.recordTurn(t, msg.Tool, t.tool)
}

// breakOff marks the place where a turn stops writing to use a tool.
func (m *Machine) breakOff(t *turn) {
	m.addLines(t, t.splitter.Flush())
	t.worked, t.cut, t.ending = true, false, len(t.lines)
}

// complete takes from a turn's result whatever did not come as it was written, and finishes the turn.
func (m *Machine) complete(t *turn, result msg.Done) {
	if have := t.reply.Len(); have < result.Ending && result.Ending <= len(result.Text) {
		m.write(t, result.Text[have:result.Ending])
		m.breakOff(t)
	}
	m.write(t, result.Text[min(t.reply.Len(), len(result.Text)):])
	m.finish(t, result.Error)
}

// finish ends a turn's text, and settles the turn unless it has something to say.
func (m *Machine) finish(t *turn, failure string) {
	if t.done, t.failure = true, failure; failure == "" {
		m.addLines(t, t.splitter.Flush())
	}
	switch {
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
		m.recordTurn(t, msg.FaceSaid, text)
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
// last tool, if anything. The rest of a reply that the user cut short is only stored.
func (m *Machine) deliverLate(t *turn) {
	m.share(t)
	if t.ending < len(t.lines) && m.speaker.playing != &t.speech {
		t.next = max(t.next, t.ending)
	}
	if t.cut || t.next == len(t.lines) {
		m.keep(t)
		return
	}
	m.speaker.late = append(m.speaker.late, &t.speech)
}

func (m *Machine) recordTurn(t *turn, kind msg.EventType, text string) {
	e := msg.Event{Type: kind, Round: t.Round, Role: t.Role, Text: text, Late: t.late}
	if t.Role == msg.Lead && !t.awaited && !t.begun {
		e.Role = "" // it was asked, but another leads
	}
	m.record(t.by, e)
}
