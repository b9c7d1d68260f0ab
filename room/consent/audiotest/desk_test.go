//go:build cgo

package audiotest

import (
	"fmt"
	"time"

	"wireface/bus/msg"
	"wireface/room/consent"
	"wireface/room/intent"
)

// How long after speech begins the room hears of it, and after it ends gets its text. The first is
// on the slow side and the second on the quick, which favours a wrong allow.
const (
	noticeDelay = 200 * time.Millisecond
	textDelay   = 500 * time.Millisecond
)

var names = intent.NewNames([]intent.Face{{ID: "claude", Name: "Claude"}, {ID: "codex", Name: "Codex"}})

// outcome is what came of a recording.
type outcome struct {
	// answer is the zero value if the request stayed open.
	answer msg.Answer
	heard  []string
}

func (o outcome) denied() bool { return o.answer.ID != "" && !o.answer.Allow }

// put has Codex ask for something that it could always be allowed, and gives the Desk these reports.
func put(reports []any) outcome {
	return ask(msg.Request{Action: "run npm test", Always: "npm test"}, reports)
}

func ask(r msg.Request, reports []any) (o outcome) {
	var desk consent.Desk
	r.ID, r.Face = "r", "codex"
	now := start
	step := func(event any) {
		for _, effect := range desk.Step(now, event) {
			if a, ok := effect.(msg.Answer); ok {
				o.answer = a
			}
		}
	}
	wait := func(until time.Time) {
		for due := desk.Deadline(); !due.IsZero() && !due.After(until); due = desk.Deadline() {
			now = due
			step(consent.Tick{})
		}
		if until.After(now) {
			now = until
		}
	}
	step(consent.Names{Names: names})
	step(consent.Played{Key: desk.Step(now, consent.Opened{Request: r})[0].(consent.Say).Key})
	for _, report := range reports {
		switch h := report.(type) {
		case msg.Hearing:
			wait(h.Began.Add(noticeDelay))
		case msg.Heard:
			wait(h.Ended.Add(textDelay))
			o.heard = append(o.heard, fmt.Sprintf("%q (sure: %t, %v to %v)", h.Text, h.Sure, h.Began.Sub(start), h.Ended.Sub(start)))
		}
		step(report)
	}
	wait(now.Add(time.Minute))
	return o
}
