package round

import (
	"slices"

	"wireface/bus/msg"
	"wireface/room/prose"
)

// lookahead is how many lines are synthesised ahead of the one being played.
const lookahead = 3

// speech is a run of lines in one voice: a turn's reply, an announcement or a notice.
type speech struct {
	face  string
	turn  *turn  // set for a reply
	key   string // set for an announcement
	lines []msg.Line
	next  int // the lines before it have been played
	begun bool
	// resumed is set while the next line is being tried again after a false interruption.
	resumed bool
	silent  bool // a line could not be played
}

func (s *speech) add(sentences ...string) {
	for _, text := range sentences {
		s.lines = append(s.lines, msg.Line{Face: s.face, Text: text})
	}
}

func (s *speech) exhausted() bool { return s.next == len(s.lines) }

// speaker decides what is said next. It has one line out at a time, so two voices never overlap.
type speaker struct {
	playing *speech
	urgent  []*speech // announcements and notices, for the next sentence break
	late    []*speech // late results, for a quiet room
	held    bool
	hushed  uint64   // lines numbered up to this are no longer prepared
	last    msg.Line // the last line of a reply that was heard in full, since the user last spoke
}

// notice records the room's own words and speaks them, in a face's voice if one is given.
func (m *Machine) notice(round, face, text string) {
	m.record(m.member(face), msg.Event{Type: msg.Noted, Round: round, Text: text})
	s := &speech{face: face}
	s.add(prose.Sentences(text)...)
	m.speaker.urgent = append(m.speaker.urgent, s)
}

func (m *Machine) announce(a Announce) {
	s := &speech{face: a.Face, key: a.Key}
	s.add(a.Text)
	m.speaker.urgent = append(m.speaker.urgent, s)
}

func (m *Machine) retract(key string) {
	if s := first(m.speaker.urgent, func(s *speech) bool { return s.key == key }); s != nil {
		if m.speaker.playing == s {
			m.hush()
		}
		m.speaker.urgent = without(m.speaker.urgent, s)
	}
}

// speak ends a round that has been spoken, starts the next line if the speaker is free, and has the
// ones after it prepared.
func (m *Machine) speak() {
	sp := &m.speaker
	sp.urgent = slices.DeleteFunc(sp.urgent, (*speech).exhausted)
	for len(sp.late) > 0 && sp.late[0].exhausted() {
		m.keep(sp.late[0].turn)
		sp.late = sp.late[1:]
	}
	if r := m.round; r != nil {
		r.script = slices.DeleteFunc(r.script, func(t *turn) bool {
			return t.done && (t.exhausted() || !t.begun && !t.usable())
		})
		if r.phase == speaking && len(r.script) == 0 {
			m.endRound()
		}
	}
	queue := m.queue()
	if sp.playing == nil && len(queue) > 0 && !m.ear.busy() && (!sp.held || queue[0].turn == nil) {
		m.play(queue[0])
	}
	ahead := 0
	for _, s := range queue {
		for i := s.next; i < len(s.lines) && ahead <= lookahead; i++ {
			if ahead++; m.renumber(&s.lines[i]) {
				m.emit(msg.Prepare{Line: s.lines[i]})
			}
		}
	}
}

// queue returns the speeches that have lines to play, in the order they would be played now.
func (m *Machine) queue() []*speech {
	queue, late := slices.Clone(m.speaker.urgent), m.speaker.late[:min(1, len(m.speaker.late))]
	if len(late) > 0 && late[0].turn.quoted { // once begun, it is spoken to its end
		queue, late = append(queue, late[0]), nil
	}
	r := m.round
	if r == nil {
		return append(queue, late...)
	}
	for _, t := range r.script {
		if !t.exhausted() {
			queue = append(queue, &t.speech)
		}
		if !t.done {
			break
		}
	}
	// A lead that works in silence leaves the room quiet enough for a late result.
	if r.phase == answering && len(queue) == 0 && !slices.ContainsFunc(r.contenders(), (*turn).aboutToSpeak) {
		queue = append(queue, late...)
	}
	return queue
}

func (t *turn) aboutToSpeak() bool { return t.tool == "" && !t.Held }

func (m *Machine) play(s *speech) {
	if t := s.turn; t != nil {
		if t.late && !t.quoted && m.lastRound != "" && t.Round != m.lastRound {
			s.lines[s.next] = msg.Line{Face: s.face, Text: "About your earlier question: " + s.lines[s.next].Text}
		}
		if s.begun = true; t.done {
			m.keep(t)
		}
	}
	m.speaker.playing = s
	m.renumber(&s.lines[s.next])
	m.emit(msg.Speak{Line: s.lines[s.next]})
}

// renumber gives a line a new id unless the voice service knows it, and reports whether it did.
// So a Spoken that crosses a Hush cannot be taken for the end of the line's second try.
func (m *Machine) renumber(line *msg.Line) bool {
	if line.ID > m.speaker.hushed {
		return false
	}
	line.ID = m.number()
	return true
}

func (m *Machine) spoken(e msg.Spoken) {
	s := m.speaker.playing
	if s == nil || s.lines[s.next].ID != e.ID {
		return
	}
	if s.turn != nil {
		m.speaker.last = s.lines[s.next]
	}
	s.silent = s.silent || e.Failed
	m.speaker.playing = nil
	m.step(s)
}

// step moves a speech past its current line.
func (m *Machine) step(s *speech) {
	s.resumed = false
	if s.next++; s.key != "" && s.exhausted() {
		m.speaker.held = true
		m.emit(Announced{Key: s.key, Aloud: !s.silent})
	}
}

// hush silences the speaker. The line that was playing stays next.
func (m *Machine) hush() {
	if m.speaker.playing != nil {
		m.emit(msg.Hush{})
		m.speaker.playing, m.speaker.hushed = nil, m.serial
	}
}

// pause hushes for what may be a false alarm. A line is tried again only once, in case it is its own
// echo that keeps setting the alarm off.
func (m *Machine) pause() {
	s := m.speaker.playing
	if m.hush(); s == nil {
		return
	}
	if s.resumed = !s.resumed; !s.resumed {
		s.silent = true
		m.step(s)
	}
}
