// Package consent puts permission requests to the user by voice, and decides what counts as an
// answer. It is a function from a state and an event to effects, with no clock and no I/O.
//
// The caller:
//
//  1. gives Desk.Step every event below, and every msg.Hearing and msg.Heard;
//  2. runs the effects in order: Say and Unsay go to the speaker, msg.Answer to the face, and
//     msg.Hearing and msg.Heard to the round, which hears nothing else;
//  3. reports each Say as Played or Captioned;
//  4. sends Tick at Desk.Deadline, and holds other speech back while Desk.Waiting.
//
// A request is allowed only by an utterance that is all consent, was heard surely, began after the
// request was played in full, ended within 30 s of that, and had 1.5 s of silence on both sides.
//
// A choice answers an agent's question on the same terms, but for one: the recogniser scores only
// words of consent, so a choice without one need not be Sure. It is read back instead.
package consent

import (
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// The events, beside msg.Hearing and msg.Heard.
type (
	// Names says that the room's faces have changed.
	Names struct{ *intent.Names }
	// Opened is a new request from the face that is shown as Name.
	Opened struct {
		Request msg.Request
		Name    string
	}
	// Closed says that a request was answered, anywhere, or withdrawn.
	Closed struct{ ID string }
	// Played says that a Say has been played aloud in full.
	Played struct{ Key string }
	// Captioned says that a Say was shown and not played.
	Captioned struct{ Key string }
	// Tick says that time has passed.
	Tick struct{}
)

// The effects, beside msg.Answer, msg.Hearing and msg.Heard.
type (
	// Say asks for Text to be spoken, as it is, in the voice of Face at the next sentence break.
	Say struct{ Key, Face, Text string }
	// Unsay drops a Say that has not finished.
	Unsay struct{ Key string }
)

const (
	// pause is the silence that ends an utterance.
	pause = 1500 * time.Millisecond
	// patience is how long a request waits to be played, and then to be answered. It also bounds
	// an utterance, which may never end if the room is noisy or the voice service dies.
	patience = 30 * time.Second
	// hush is how long other speech is held back after a question.
	hush = 6 * time.Second
)

// Desk holds the open requests of a room. The zero value is ready.
type Desk struct {
	names *intent.Names
	// queue holds the requests that have yet to be asked, oldest first.
	queue []*request
	// current is the one request that the voice can answer. It stays after its time has run out,
	// until another takes its place, so that a late no counts and a late yes asks again.
	current *request
	// vacated is when a request last ceased to be current.
	vacated time.Time
	// says counts the Says, to give each its own key.
	says int
	ear  ear
	// held is the utterance that is kept from the round until it can be judged whole.
	held *utterance

	now     time.Time
	effects []any
}

// Step applies an event that arrived at now, and returns its effects in order.
func (d *Desk) Step(now time.Time, event any) []any {
	d.now, d.effects = now, nil
	switch e := event.(type) {
	case Names:
		d.names = e.Names
	case Opened:
		d.open(e)
	case Closed:
		d.close(e.ID)
	case Played:
		d.finished(e.Key, true)
	case Captioned:
		d.finished(e.Key, false)
	case msg.Hearing:
		d.hearing(e)
	case msg.Heard:
		d.heard(e)
	}
	d.endSpeech()
	d.advance()
	return d.effects
}

// Deadline returns when the Desk next needs a Tick, or the zero time if it needs none.
func (d *Desk) Deadline() time.Time {
	switch r := d.current; {
	case d.answering():
		return d.speechDeadline()
	case !r.live():
		return time.Time{}
	case d.Waiting():
		return r.finished.Add(hush)
	default:
		return r.expiry()
	}
}

// Waiting reports whether the room should hold other speech back, as of the last Step: a question
// has just ended, or the user is answering.
func (d *Desk) Waiting() bool {
	r := d.current
	return d.answering() || r.live() && !r.finished.IsZero() && d.now.Before(r.finished.Add(hush))
}

func (d *Desk) emit(effect any) { d.effects = append(d.effects, effect) }
