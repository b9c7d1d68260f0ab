package room

import (
	"context"
	"slices"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/data"
	"wireface/room/round"
)

// gatherFor is how long a new host waits for the faces of the last one. They need a few milliseconds,
// unless they died with it.
const gatherFor = 500 * time.Millisecond

// takeOver picks the room up where the last host left it. That host's round is over, and the faces
// bring back their own work.
func (r *room) takeOver(ctx context.Context) error {
	if err := data.ReadJSON(r.runFile(), &r.run); err != nil {
		return err
	}
	last := map[msg.EventType]msg.Event{}
	for _, kind := range []msg.EventType{msg.UserSaid, msg.FaceSaid, msg.RoundEnd, msg.Stopped} {
		var err error
		if last[kind], err = r.transcript.Last(ctx, kind); err != nil {
			return err
		}
	}
	if stop := last[msg.Stopped]; stop.Face == "" {
		r.step(round.StoppedAt(stop.Time))
	}
	if r.run.Host == "" {
		r.run.Since = r.transcript.Seq
	}
	r.step(round.Prefer{Lead: r.run.Lead})
	for _, face := range r.run.Departed {
		r.step(round.Leave{Face: face})
	}

	previous := r.run.Host
	r.run.Host = r.cfg.Face
	expected := []string{r.cfg.Face}
	for _, face := range r.run.Faces {
		if face.ID != previous {
			expected = append(expected, face.ID)
		}
	}
	hellos, others := r.gather(ctx, expected)
	for _, face := range slices.Clone(r.run.Faces) {
		if hello, ok := hellos[face.ID]; ok {
			delete(hellos, face.ID)
			r.admit(face.ID, hello)
		} else {
			r.dismiss(face)
		}
	}
	if hello, ok := hellos[r.cfg.Face]; ok {
		r.admit(r.cfg.Face, hello)
	}
	question := last[msg.UserSaid]
	cutShort := question.Round != last[msg.RoundEnd].Round
	if cutShort && previous != "" && question.Round != last[msg.FaceSaid].Round {
		r.step(round.Gathered{Unanswered: question.Round, Host: previous})
	} else {
		r.step(round.Gathered{})
	}
	if cutShort && question.Round != "" {
		r.record(msg.Event{Type: msg.RoundEnd, Round: question.Round})
	}
	if previous != "" {
		r.record(msg.Event{Type: msg.Hosting, Face: r.cfg.Face})
	}
	r.saveRun()
	r.castVoice()
	for _, d := range others {
		r.receive(d)
	}
	return nil
}

// gather collects the hellos of the expected faces. It puts all else aside, the faces' messages first,
// so that nobody sees half a roster or asks half a room.
func (r *room) gather(ctx context.Context, expected []string) (map[string]msg.Hello, []bus.Delivery) {
	ctx, cancel := context.WithTimeout(ctx, gatherFor)
	defer cancel()
	hellos, following := map[string]msg.Hello{}, map[string]int{}
	awaited := func(id string) bool {
		_, greeted := hellos[id]
		return !greeted || following[id] > 0
	}
	var faces, others []bus.Delivery
	for slices.ContainsFunc(expected, awaited) && ctx.Err() == nil {
		select {
		case d := <-r.client.Inbox():
			id, isFace := d.From.Face()
			switch hello, isHello := d.Msg.(msg.Hello); {
			case !isFace:
				others = append(others, d)
			case isHello && slices.Contains(expected, id):
				hellos[id], following[id] = hello, hello.Following
			default:
				faces = append(faces, d)
				following[id]--
			}
		case <-ctx.Done():
		}
	}
	return hellos, append(faces, others...)
}

// stepDown records the leaving of the last face. While there are others, the next host does that.
func (r *room) stepDown() {
	if len(r.run.Faces) == 1 && r.run.Faces[0].ID == r.cfg.Face {
		r.dismiss(r.run.Faces[0])
	}
}
