package round

import (
	"slices"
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

	spokeUp  uint64 // orders turns by when they had a whole sentence; 0 before that
	tool     string // the tool in use since the last text
	worked   bool   // it has used a tool
	ending   int    // the first line after its last tool
	prefaced int    // bytes of the reply that have been shown with its tools
	failure  string

	done, settled bool
	quoted        bool // it is in the transcript as said
	excused       bool // the room has already said that its agent is failing
	adopted       bool // the room does not know whether it led
	late          bool // no round waits for it any more
	awaited       bool // it is, or may yet be, the answer to its question
	cut           bool // the user interrupted it, and it has done no work since
}

// usable reports whether the turn has something to say.
func (t *turn) usable() bool { return t.spokeUp != 0 && t.failure == "" }

// prompt gives a face a turn: an errand, or one in the current round.
func (m *Machine) prompt(who *member, p msg.Prompt) *turn {
	if p.Turn = m.newID(); p.Role != msg.Errand {
		p.Round, p.Question = m.round.id, m.round.question
	}
	p.Time = m.now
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
	e := t.event(msg.Tool, t.tool)
	if r := m.round; t.begun || t.usable() && r != nil && r.phase == answering && slices.Contains(r.contenders(), t) {
		e.Preface, t.prefaced = t.reply.String()[t.prefaced:], t.reply.Len()
	}
	m.record(t.by, e)
}

// breakOff marks the place where a turn stops writing to use a tool.
func (m *Machine) breakOff(t *turn) {
	m.addLines(t, t.splitter.Flush())
	t.worked, t.cut, t.ending = true, false, len(t.lines)
}

func (m *Machine) recordTurn(t *turn, kind msg.EventType, text string) {
	m.record(t.by, t.event(kind, text))
}

func (t *turn) event(kind msg.EventType, text string) msg.Event {
	e := msg.Event{Type: kind, Round: t.Round, Role: t.Role, Text: text, Late: t.late}
	if t.Role == msg.Lead && !t.awaited && !t.begun {
		e.Role = "" // it was asked, but another leads
	}
	return e
}
