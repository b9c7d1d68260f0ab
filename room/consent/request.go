package consent

import (
	"slices"
	"strconv"
	"time"

	"wireface/bus/msg"
)

// maxAsks is how often one request is asked before the user is sent to the screen.
const maxAsks = 3

// request is an open request, and how far the asking of it has come.
type request struct {
	msg.Request
	wording wording
	// since is when it became current. Speech that began earlier is not about it.
	since time.Time
	// asks counts its questions. The last went out at asked, and was played or shown by finished.
	asks            int
	asked, finished time.Time
	// audible means that the last question was played, and said the whole action.
	audible bool
	// lapsed means that its time has run out, and referred that the user was sent to the screen.
	lapsed, referred bool
	// question and referral are the keys of its Says that have not finished.
	question, referral string
}

// live reports whether r is being asked.
func (r *request) live() bool { return r != nil && !r.lapsed }

func (r *request) expiry() time.Time {
	if r.finished.IsZero() {
		return r.asked.Add(patience)
	}
	return r.finished.Add(patience)
}

// admits reports whether a yes that was said at this time counts.
func (r *request) admits(began, ended time.Time) bool {
	return r.audible && began.After(r.finished) && !ended.After(r.expiry())
}

func (d *Desk) open(e Opened) {
	same := func(r *request) bool { return r != nil && r.ID == e.Request.ID }
	if !same(d.current) && !slices.ContainsFunc(d.queue, same) {
		d.queue = append(d.queue, &request{Request: e.Request, wording: newWording(e)})
	}
}

func (d *Desk) close(id string) {
	d.queue = slices.DeleteFunc(d.queue, func(r *request) bool { return r.ID == id })
	if d.current != nil && d.current.ID == id {
		d.vacate()
	}
}

// vacate closes the current request to the voice.
func (d *Desk) vacate() {
	d.unsay(&d.current.question)
	d.unsay(&d.current.referral)
	d.current, d.vacated = nil, d.now
}

func (d *Desk) finished(key string, played bool) {
	switch r := d.current; {
	case r == nil || key == "":
	case key == r.question:
		r.question, r.finished, r.audible = "", d.now, played && r.wording.whole
	case key == r.referral:
		r.referral = ""
	}
}

// advance moves on to the next request when the current one is closed or out of time, but never
// while the user may be answering it.
func (d *Desk) advance() {
	if d.current != nil && d.answering() {
		return
	}
	if r := d.current; r.live() && !d.now.Before(r.expiry()) {
		r.lapsed = true
		if r.finished.IsZero() && r.asks < maxAsks {
			d.queue = append(d.queue, r) // it was never heard, so it gets another turn
		}
		d.unsay(&r.question)
	}
	if d.current.live() || len(d.queue) == 0 {
		return
	}
	next := d.queue[0]
	d.queue = slices.Delete(d.queue, 0, 1)
	if next != d.current {
		if d.current != nil {
			d.vacate()
		}
		d.current, next.since = next, d.now
	}
	d.ask(next.wording.question)
}

func (d *Desk) ask(text string) {
	r := d.current
	d.unsay(&r.question)
	r.asks++
	r.question, r.asked, r.finished, r.audible, r.lapsed = d.say(r, text), d.now, time.Time{}, false, false
}

// askAgain repeats the current question after a preface or, when that cannot help, points to the
// screen. It reports false once both have been tried.
func (d *Desk) askAgain(preface string) bool {
	switch r := d.current; {
	case r.referred:
		return false
	case r.asks < maxAsks && (r.audible || r.finished.IsZero()):
		d.ask(preface + r.wording.question)
	default:
		r.referred, r.referral = true, d.say(r, r.wording.referral())
	}
	return true
}

// answer gives the current request its answer, and then says the receipt, if there is one.
func (d *Desk) answer(a msg.Answer, receipt string) {
	r := d.current
	d.vacate()
	a.Face, a.ID = r.Face, r.ID
	if d.emit(a); receipt != "" {
		d.say(r, receipt)
	}
}

func (d *Desk) say(r *request, text string) (key string) {
	d.says++
	key = "consent-" + strconv.Itoa(d.says)
	d.emit(Say{Key: key, Face: r.Face, Text: text})
	return key
}

// unsay drops the Say with this key, if there is one, and forgets the key.
func (d *Desk) unsay(key *string) {
	if *key != "" {
		d.emit(Unsay{Key: *key})
		*key = ""
	}
}
