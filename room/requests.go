package room

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"wireface/bus/msg"
	"wireface/room/consent"
	"wireface/room/round"
)

// answerLife is how long an answer may take to reach its face.
const answerLife = 3 * time.Second

func (r *room) requestIndex(face, id string) int {
	return slices.IndexFunc(r.requests, func(q msg.Request) bool { return q.Face == face && q.ID == id })
}

func (r *room) openRequest(face seated, q msg.Request) {
	if q.Face = face.ID; r.requestIndex(q.Face, q.ID) >= 0 {
		return
	}
	r.requests = append(r.requests, q)
	slices.SortStableFunc(r.requests, func(a, b msg.Request) int { return a.Time.Compare(b.Time) })
	r.record(msg.Event{Type: msg.Asked, Round: q.Round, Face: face.ID, Text: q.Action})
	r.step(round.From{Face: face.ID, Msg: q})
	r.consent(consent.Opened{Request: q, Name: face.Name})
}

func (r *room) closeRequest(face string, resolved msg.Resolved) {
	i := r.requestIndex(face, resolved.ID)
	if i < 0 {
		return
	}
	q := r.requests[i]
	r.requests = slices.Delete(r.requests, i, i+1)
	delete(r.answered, q.ID)
	if resolved.Outcome != "" {
		text := string(resolved.Outcome) + ": " + cmp.Or(resolved.Summary, q.Action)
		r.record(msg.Event{Type: msg.Answered, Round: q.Round, Face: face, Text: text})
	}
	r.consent(consent.Closed{ID: q.ID})
	r.step(round.From{Face: face, Msg: resolved})
}

// dropRequests forgets a face's requests, with no word on how they ended.
func (r *room) dropRequests(face string) {
	for _, q := range slices.Clone(r.requests) {
		if q.Face == face {
			r.closeRequest(face, msg.Resolved{ID: q.ID})
		}
	}
}

// answer passes the first answer to a request on to its face, and calls done, perhaps on another
// goroutine, with the face's reply.
func (r *room) answer(a msg.Answer, done func(error)) {
	i := r.requestIndex(a.Face, a.ID)
	if i < 0 || time.Now().Before(r.answered[a.ID]) {
		done(fmt.Errorf("request %.40q is not open: it has been answered or withdrawn", a.ID))
		return
	}
	if err := fits(a, r.requests[i]); err != nil {
		done(fmt.Errorf("%w. Request %s is still open", err, a.ID))
		return
	}
	a.Expires = time.Now().Add(answerLife)
	r.answered[a.ID] = a.Expires
	r.forward(a.Face, a, answerLife+time.Second, nil, done)
}

// consent gives an event to the rules of consent, and carries out their effects.
func (r *room) consent(event any) {
	for _, effect := range r.desk.Step(time.Now(), event) {
		switch e := effect.(type) {
		case consent.Say:
			r.step(round.Announce(e))
		case consent.Unsay:
			r.step(round.Retract(e))
		case msg.Answer:
			r.answer(e, func(err error) {
				if err != nil {
					r.cfg.Log.Warn("a spoken answer was not taken", "error", err)
				}
			})
		default:
			r.step(e)
		}
	}
	r.step(round.Hold{On: r.desk.Waiting()})
}

func (r *room) announced(a round.Announced) {
	if a.Aloud {
		r.consent(consent.Played{Key: a.Key})
	} else {
		r.consent(consent.Captioned{Key: a.Key})
	}
}
