package room

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/room/round"
)

// configureLimit ends before the caller's own wait does, so that the right party is blamed.
const configureLimit = 4500 * time.Millisecond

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
	case msg.Configure:
		r.configure(m, d)
	case msg.Delegate:
		d.Reply(r.delegate(m))
	case msg.Look:
		d.Reply(r.look(), nil)
	case msg.PanelLink:
		d.Reply(msg.Link{URL: r.panel.Link()}, nil)
	default:
		d.Reply(nil, fmt.Errorf("the room takes no %T from the user", m))
	}
}

func (r *room) checkText(text string) error {
	if r.trouble != "" {
		return errors.New("nothing was sent, since no reply could be shown: " + r.trouble)
	}
	if strings.TrimSpace(text) == "" {
		return errors.New("there is nothing to say: the text is empty")
	}
	if len(text) > msg.MaxQuestion {
		return fmt.Errorf("the text is over %d KiB: put it in a file and ask the agent to read that", msg.MaxQuestion>>10)
	}
	return nil
}

// named finds the face that the user means.
func (r *room) named(name string) (seated, error) {
	face, here := r.run.find(strings.ToLower(name))
	if !here {
		return face, fmt.Errorf(`no face named %.40q is in the room: "wireface roster" lists them`, name)
	}
	return face, nil
}

func (r *room) say(say msg.Say) (msg.Said, error) {
	if err := r.checkText(say.Text); err != nil {
		return msg.Said{}, err
	}
	to, err := r.named(say.To)
	if say.To != "" && err != nil {
		return msg.Said{}, err
	}
	before := r.rules.LastRound()
	if r.step(msg.Say{Text: strings.TrimSpace(say.Text), To: to.ID}); r.rules.LastRound() == before {
		return msg.Said{}, nil
	}
	return r.opened(r.rules.LastRound()), nil
}

// opened makes sure that a roster follows, even if the round has come and gone.
func (r *room) opened(id string) msg.Said {
	r.roster = msg.Roster{}
	return msg.Said{Round: id, Seq: r.transcript.Seq}
}

func (r *room) delegate(errand msg.Delegate) (msg.Said, error) {
	child, err := r.named(errand.To)
	if err = errors.Join(err, r.checkText(errand.Text)); err != nil {
		return msg.Said{}, err
	}
	if child.Parent == "" || child.Parent != errand.From {
		return msg.Said{}, fmt.Errorf("an agent can prompt only a child that it created, and %s is not one", child.ID)
	}
	id := strings.ToLower(rand.Text()[:12])
	r.step(round.Errand{ID: id, Child: child.ID, Text: errand.Text})
	return r.opened(id), nil
}

// configure passes a change of setup to its face, and the face's reply back.
func (r *room) configure(change msg.Configure, d bus.Delivery) {
	face, err := r.named(change.Face)
	if err != nil {
		d.Reply(nil, err)
		return
	}
	change.HasChildren = slices.ContainsFunc(r.run.Faces, func(other seated) bool { return other.Parent == face.ID })
	var options msg.Options
	r.forward(face.ID, change, configureLimit, &options, func(err error) { d.Reply(options, err) })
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
