package consent

import (
	"wireface/bus/msg"
	"wireface/room/intent"
)

// reply is what an utterance says to a request.
type reply struct {
	verdict intent.Verdict
	// message goes with a No, and choice with Chosen.
	message string
	choice  int
}

// read takes text as a reply to r, which is nil if the request has gone.
func (d *Desk) read(text string, r *request) (said reply) {
	if r == nil {
		said.verdict, said.message = d.names.Answer(text, d.names.Read(text).To)
	} else if said.verdict, said.message = d.names.Answer(text, r.Face); r.Question {
		said.verdict, said.choice = d.names.Choose(text, r.Face, r.wording.choices)
	}
	return said
}

// consume takes an utterance as an answer, and reports whether it was one.
func (d *Desk) consume(u *utterance) bool {
	r := u.request
	said := d.read(u.Text, r)
	switch {
	case said.verdict == intent.Unrelated:
		return false
	case r == nil || r != d.current:
		return said.verdict != intent.Unclear // its request has gone, and it answers no other
	case said.verdict == intent.No:
		d.answer(msg.Answer{Message: said.message}, "")
	case said.verdict == intent.Unclear, !u.counts(said.verdict):
		return d.askAgain(onceMore)
	case said.verdict == intent.Chosen:
		c := r.Choices[said.choice]
		d.answer(msg.Answer{Allow: c.Allow, Choice: c.ID}, r.wording.chose(said.choice))
	case r.Question:
		return d.askAgain(onceMore) // a yes picks nothing
	case said.verdict == intent.Yes:
		d.answer(msg.Answer{Allow: true}, "")
	case r.wording.scope == "":
		return d.askAgain(notAlways(r.Request))
	default:
		d.answer(msg.Answer{Allow: true, Always: true}, r.wording.always())
	}
	return true
}

// counts reports whether u was heard well enough, and at the right time, to do more than refuse.
func (u *utterance) counts(verdict intent.Verdict) bool {
	unscored := verdict == intent.Chosen && !intent.Agrees(u.Text)
	return u.clean && !u.Over && (u.Sure || unscored) && u.request.admits(u.Began, u.Ended)
}
