package round

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// maxWaiting is how many turns one face may have waiting. Past it, the face is not asked.
const maxWaiting = 32

type phase int

const (
	answering phase = iota
	commenting
	concluding
	speaking // all text is in; the round ends when it has been spoken
)

type round struct {
	id       string
	question string
	phase    phase
	since    time.Time // when the wait for the answer, the next comment or the conclusion began
	alone    bool      // no comments are wanted

	answers   []*turn // the turns that can still lead
	favourite *turn   // the one named beforehand
	lead      *turn
	sole      string    // the name of the face asked, if there is only one
	excused   []*member // those who could not answer, and so do not comment
	reason    string    // why the last of them could not

	commenters []*member // those not yet asked
	current    *turn     // the comment or conclusion being written
	commented  bool

	usage  msg.Usage
	script []*turn // what is to be spoken, in order
}

// ask opens a round on the user's question. into is the face whose message box was used, if any.
func (m *Machine) ask(text string, meaning intent.Meaning, into string, spoken bool) {
	target := cmp.Or(meaning.To, m.ear.selected, into)
	m.interrupt()
	m.ear.selected = ""
	r := &round{id: m.newID(), question: text, since: m.now, alone: meaning.Only}
	m.round, m.lastRound = r, r.id

	asked, favourite := m.speakers(), m.member(target)
	heard := msg.Event{Type: msg.UserSaid, Round: r.id, Text: text}
	switch {
	case target != "" && !meaning.Everyone:
		r.sole = m.nameOf(target)
		asked, heard.Face, heard.Name = []*member{favourite}, target, r.sole
		if favourite == nil {
			r.reason = r.sole + " has left the room."
		}
	case len(asked) == 1:
		r.sole = asked[0].Name
	case favourite == nil:
		favourite = m.preferredLead()
	}
	if !slices.Contains(asked, favourite) {
		favourite = nil
	}
	m.record(nil, heard)

	writers := m.writers(favourite)
	for _, who := range m.members {
		if !slices.Contains(asked, who) {
			who.backlog.add(remark{round: r.id, label: userLabel, text: m.quote(text)})
			continue
		}
		if t := m.askOne(who, writers[who], spoken); t != nil && who == favourite {
			r.favourite = t
		}
	}
}

// askOne puts the question to one face. writer is the face that may write in its folder.
func (m *Machine) askOne(who, writer *member, spoken bool) *turn {
	r, sole := m.round, m.round.sole != ""
	if len(m.work(who)) >= maxWaiting {
		r.excuse(who, who.Name+" has too many questions waiting. Say stop to clear them.")
		m.record(who, msg.Event{Type: msg.Skipped, Round: r.id, Text: r.reason})
		return nil
	}
	p := msg.Prompt{Role: msg.Lead, Sole: sole, Held: sole && m.blocker(who) != nil, ReadOnly: !sole && writer != who}
	p.Text = m.answerPrompt(who, writer, p.ReadOnly, spoken)
	t := m.prompt(who, p)
	t.awaited = true
	r.answers = append(r.answers, t)
	switch {
	case who.failed():
		t.excused = true
		r.reason = who.Name + " failed last time. " + who.status.Failure + " I have asked it again."
	case p.Held:
		m.sayWaiting(r.id, who, m.blocker(who).Name)
	}
	return t
}

// preferredLead returns the face that room.lead names, if it is here.
func (m *Machine) preferredLead() *member {
	if who := m.member(strings.ToLower(m.preferred)); who != nil {
		return who
	}
	return first(m.members, func(who *member) bool { return strings.EqualFold(who.Name, m.preferred) })
}

// endRound closes the round. Work on the user's question goes on, to a late result; talk is cancelled.
func (m *Machine) endRound() {
	r := m.round
	if r == nil {
		return
	}
	for _, t := range slices.Clone(m.turns) {
		switch {
		case t.Round != r.id || t.late:
		case t.done:
			m.keep(t)
		case t.Role == msg.Comment || t.Role == msg.Conclude && !t.worked:
			m.cancel(t)
		default:
			t.late = true
		}
	}
	m.round = nil
	m.record(nil, msg.Event{Type: msg.RoundEnd, Round: r.id, Usage: r.usage})
}

func (r *round) excuse(who *member, reason string) {
	r.excused, r.reason = append(r.excused, who), reason
}

func (r *round) whyUnanswered() string {
	if r.sole != "" {
		return cmp.Or(r.reason, r.sole+" had nothing to say.")
	}
	return strings.TrimSpace("Nobody answered. " + r.reason)
}

func failedToAnswer(name, failure string) string { return name + " could not answer. " + failure }
