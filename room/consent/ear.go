package consent

import (
	"strings"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// echoTail is how long after a question the microphone may still hear it.
const echoTail = 500 * time.Millisecond

// ear is what the Desk knows of the microphone.
type ear struct {
	// speaking is when the speech that has not been recognised yet began, or zero.
	speaking time.Time
	// stray is when the last sound ended that was not held. A yes just after it is not a whole utterance.
	stray time.Time
	// owed means that the round has been told of speech, and awaits its final Heard.
	owed bool
}

// answering reports whether the user may be in the middle of an answer.
func (d *Desk) answering() bool {
	return d.held != nil || d.current.live() && !d.ear.speaking.IsZero() && !d.ear.speaking.Before(d.current.since)
}

func (d *Desk) hearing(h msg.Hearing) {
	began := d.orNow(h.Began)
	d.judgeBefore(began)
	d.ear.speaking = began
	if d.held == nil || !d.ear.owed {
		d.ear.owed = true
		d.emit(h)
	}
}

func (d *Desk) heard(h msg.Heard) {
	d.judgeBefore(h.Began)
	if !h.Partial && !d.orNow(h.Ended).Before(d.ear.speaking) {
		d.ear.speaking = time.Time{}
	}
	switch {
	case h.Partial, h.Foreign, h.Echo != "":
		if d.held != nil {
			d.held.clean = false
		}
		d.pass(h)
	case d.names.Stops(h.Text):
		d.stop(h)
	case d.held != nil:
		d.hold(h)
	case d.mayAnswer(h):
		d.held = &utterance{request: d.askedAt(h.Began), opened: d.now}
		d.hold(h)
	default:
		d.pass(h)
	}
}

// stop lets a stop word through at once. Of what was said before it, only a refusal still counts.
func (d *Desk) stop(h msg.Heard) {
	said, request := h.Text, d.askedAt(h.Began)
	if u := d.held; u != nil {
		said, request, d.held = u.Text+" "+h.Text, u.request, nil
	}
	if request != nil && request == d.current {
		if verdict, message := d.names.Answer(said, request.Face); verdict == intent.No {
			d.answer(msg.Answer{Message: message}, "")
		}
	}
	d.pass(h)
}

// askedAt returns the current request if it already was at that time.
func (d *Desk) askedAt(t time.Time) *request {
	if d.current == nil || d.orNow(t).Before(d.current.since) {
		return nil
	}
	return d.current
}

// mayAnswer reports whether h may be the start of an answer. For a request that is out of time or
// gone, only a plain answer is.
func (d *Desk) mayAnswer(h msg.Heard) bool {
	r := d.askedAt(h.Began)
	switch {
	case strings.TrimSpace(h.Text) == "", r == nil && !d.orNow(h.Began).Before(d.vacated):
		return false
	case r.live():
		return true
	}
	verdict := d.read(h.Text, r).verdict
	return verdict != intent.Unrelated && verdict != intent.Unclear
}

// pass gives the round what was heard.
func (d *Desk) pass(h msg.Heard) {
	ended := d.orNow(h.Ended)
	ownVoice := h.Echo != "" && (d.current == nil || d.current.finished.IsZero() || !ended.After(d.current.finished.Add(echoTail)))
	if !ownVoice && ended.After(d.ear.stray) {
		d.ear.stray = ended
	}
	d.ear.owed = h.Partial
	d.emit(h)
}

// speechDeadline returns when the speech in progress is over, or is given up.
func (d *Desk) speechDeadline() time.Time {
	switch u := d.held; {
	case !d.ear.speaking.IsZero():
		return d.ear.speaking.Add(patience)
	case u.due.Before(u.opened.Add(patience)):
		return u.due
	default:
		return u.opened.Add(patience)
	}
}

// endSpeech judges the held utterance once its time has come.
func (d *Desk) endSpeech() {
	if !d.answering() || d.now.Before(d.speechDeadline()) {
		return
	}
	if u := d.held; u != nil {
		u.clean = u.clean && d.ear.speaking.IsZero() && !d.now.Before(u.due)
		d.judge()
	}
	d.ear.speaking = time.Time{}
}

func (d *Desk) orNow(t time.Time) time.Time {
	if t.IsZero() {
		return d.now
	}
	return t
}
