package consent

import (
	"strings"
	"time"

	"wireface/bus/msg"
)

// grace is how long an utterance stays open after a slow recognition, so that the news of further
// speech, which waited behind it, can arrive.
const grace = 250 * time.Millisecond

// utterance is speech with no pause in it. It is Sure only if every piece was.
type utterance struct {
	msg.Heard
	// clean means that nothing else was heard in it or beside it.
	clean bool
	// request is the one that was being asked when it began, or nil if that one has gone.
	request *request
	// opened is when its first piece arrived, and due is when it is over unless more is heard.
	opened, due time.Time
}

// hold adds a piece to the held utterance.
func (d *Desk) hold(h msg.Heard) {
	u := d.held
	if u.due.IsZero() {
		u.Began, u.Over, u.Sure, u.clean = h.Began, h.Over, true, h.Began.Sub(d.ear.stray) >= pause
	}
	text := strings.TrimSpace(h.Text)
	u.Text = strings.TrimSpace(u.Text + " " + text)
	u.Sure, u.clean = u.Sure && h.Sure, u.clean && text != "" && (!h.Over || u.Over)
	if ended := d.orNow(h.Ended); ended.After(u.Ended) {
		u.Ended = ended
	}
	u.due = u.Ended.Add(max(pause, d.now.Sub(u.Ended)+grace))
}

// judgeBefore judges the held utterance if speech that began at this time is no part of it.
func (d *Desk) judgeBefore(began time.Time) {
	if u := d.held; u != nil && d.ear.speaking.IsZero() && began.Sub(u.Ended) >= pause && d.now.Sub(u.Ended) >= pause {
		d.judge()
	}
}

// judge acts on the held utterance, and gives it to the round unless it was an answer.
func (d *Desk) judge() {
	u := d.held
	d.held = nil
	switch {
	case !d.consume(u):
		u.Sure = u.Sure && u.clean
		d.pass(u.Heard)
	case d.ear.owed:
		d.pass(msg.Heard{Began: u.Began, Ended: u.Ended})
	}
}
