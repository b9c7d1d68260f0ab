package room

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
)

// fromUser answers a command or the panel.
func (r *room) fromUser(d bus.Delivery) {
	switch m := d.Msg.(type) {
	case msg.Say:
		d.Reply(r.say(m))
	case msg.Stop:
		r.step(m)
		d.Reply(nil, nil)
	case msg.Listen:
		r.listen(m.On)
		d.Reply(nil, nil)
	case msg.Answer:
		r.answer(m, func(err error) { d.Reply(nil, err) })
	case msg.Look:
		d.Reply(r.look(), nil)
	case msg.PanelLink:
		d.Reply(msg.Link{URL: r.panel.Link()}, nil)
	default:
		d.Reply(nil, fmt.Errorf("the room takes no %T from the user", m))
	}
}

func (r *room) say(say msg.Say) (msg.Said, error) {
	if say.Text = strings.TrimSpace(say.Text); say.Text == "" {
		return msg.Said{}, errors.New("there is nothing to say: the text is empty")
	}
	if len(say.Text) > msg.MaxQuestion {
		return msg.Said{}, fmt.Errorf("the text is over %d KiB: put it in a file and ask the agent to read that", msg.MaxQuestion>>10)
	}
	say.To = strings.ToLower(say.To)
	if _, here := r.run.find(say.To); say.To != "" && !here {
		return msg.Said{}, fmt.Errorf(`no face named %.40q is in the room: "wireface roster" lists them`, say.To)
	}
	before := r.rules.LastRound()
	if r.step(say); r.rules.LastRound() == before {
		return msg.Said{}, nil
	}
	r.roster = msg.Roster{} // publish it even if the round has come and gone
	return msg.Said{Round: r.rules.LastRound(), Seq: r.transcript.Seq}, nil
}

func (r *room) listen(on bool) {
	if r.run.Listening && !on {
		r.record(msg.Event{Type: msg.Muted})
	}
	r.run.Listening, r.run.Switched, r.run.Claim = on, true, time.Now()
	r.saveRun()
	r.castVoice()
	r.send(bus.All, msg.Remember{Listening: on})
}
