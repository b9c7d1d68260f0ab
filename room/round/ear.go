package round

import (
	"strings"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// ear is what the room makes of the user's speech before it acts on it.
type ear struct {
	since      time.Time // when the utterance in progress began; zero in silence
	bare       *bare
	selected   string // the face that the next sentence goes to
	selectedAt time.Time
}

// bare is a name or stop word that has silenced the room, and may yet turn out to open a sentence.
type bare struct {
	intent.Meaning
	text  string
	ended time.Time
}

// busy reports whether the user has the floor.
func (e *ear) busy() bool { return !e.since.IsZero() || e.bare != nil }

// listen applies the time limits on the user's speech. None runs out while they are talking.
func (m *Machine) listen() {
	e := &m.ear
	if !e.since.IsZero() && !m.due(e.since.Add(hearingLimit)) {
		return
	}
	e.since = time.Time{}
	if e.bare != nil && m.due(e.bare.ended.Add(barePause)) {
		m.obey(e.bare.Meaning, !e.bare.Alike)
	}
	if e.selected != "" && m.due(e.selectedAt.Add(selectionLimit)) {
		e.selected = ""
	}
}

func (m *Machine) typed(say msg.Say) {
	switch meaning := m.names.Read(say.Text); {
	case meaning.Kind == intent.Stop, meaning.Kind == intent.Name && !meaning.Alike:
		m.obey(meaning, true)
	default: // "?" is a question too, when it is typed
		m.ask(say.Text, meaning, say.To, false)
	}
}

func (m *Machine) heard(h msg.Heard) {
	meaning, ours := m.names.Read(h.Text), h.Echo != ""
	interrupts := meaning.Interrupts
	if ours {
		var barge intent.Meaning
		barge, interrupts = m.names.Barge(h.Text, h.Echo)
		// Only a clear stop word with nothing else around it is trusted through our own voice.
		if ours = meaning.Kind != intent.Stop || !h.Sure || !interrupts; ours {
			meaning = barge
		}
	}
	if h.Foreign {
		interrupts = interrupts && meaning.Kind == intent.Stop
	}
	if h.Partial {
		if interrupts {
			m.pause()
			m.ear.since = m.now
		}
		return
	}
	m.ear.since = time.Time{}
	switch {
	case (h.Echo != "" || h.Foreign) && !interrupts, meaning.Kind == intent.Nothing:
	case ours:
		// The words cannot be told from the echo, so they are not sent, and cancel no work.
		m.record(nil, msg.Event{Type: msg.Overheard, Text: h.Text})
		m.obey(meaning, false)
	case h.Over && !interrupts && m.ear.bare == nil:
		m.emit(msg.Duck{})
		m.record(nil, msg.Event{Type: msg.Overheard, Text: h.Text})
	default:
		m.understand(h, meaning)
	}
}

// understand acts on speech that is the user's own and meant for the room.
func (m *Machine) understand(h msg.Heard, meaning intent.Meaning) {
	text := h.Text
	if b := m.ear.bare; b != nil && meaning.To == "" && !meaning.Everyone {
		text = b.continued(text)
		meaning = m.names.Read(text)
	}
	switch {
	case meaning.Kind == intent.Question:
		m.ask(text, meaning, "", true)
	case meaning.Kind == intent.Stop && meaning.AtOnce:
		m.stop()
	default:
		m.hush()
		meaning.Alike = meaning.Kind == intent.Name && (meaning.Alike || !h.Sure)
		m.ear.bare = &bare{Meaning: meaning, text: text, ended: h.Ended}
	}
}

// continued joins the rest of the sentence on: "Codex, what now?", "Wait for the build".
func (b *bare) continued(rest string) string {
	opening := strings.TrimRight(b.text, " .,!?…")
	if b.Kind == intent.Name && !strings.Contains(opening, ",") {
		return opening + ", " + rest
	}
	return opening + " " + rest
}

// obey carries out a bare name or stop word. Unless it is certain, it only ends the talk.
func (m *Machine) obey(meaning intent.Meaning, certain bool) {
	if certain {
		m.stop()
	} else {
		m.interrupt()
	}
	if meaning.To != "" {
		m.ear.selected, m.ear.selectedAt = meaning.To, m.now
		m.record(nil, msg.Event{Type: msg.Selected, Face: meaning.To, Name: m.nameOf(meaning.To)})
	}
}
