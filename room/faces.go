package room

import (
	"fmt"
	"slices"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/room/consent"
	"wireface/room/intent"
	"wireface/room/round"
)

// maxFaces is the most faces in one room.
const maxFaces = 32

func (r *room) fromFace(id string, message any) {
	if hello, ok := message.(msg.Hello); ok {
		r.admit(id, hello)
		r.castVoice()
		return
	}
	face, ok := r.run.find(id)
	if !ok {
		return // it says all this again after its hello
	}
	switch m := message.(type) {
	case msg.Notice:
		r.record(msg.Event{Type: msg.Noted, Face: id, Text: m.Text})
	case msg.Request:
		r.openRequest(face, m)
	case msg.Resolved:
		r.closeRequest(id, m)
	default:
		r.step(round.From{Face: id, Msg: m})
	}
}

// admit lets a face in, or takes back one that has reconnected.
func (r *room) admit(id string, hello msg.Hello) {
	face, known := r.run.find(id)
	if known && face.Instance != hello.Instance {
		r.dismiss(face)
		known = false
	}
	if !known {
		face = seated{intent.Face{ID: id, Name: hello.Name, Aliases: hello.Aliases}, hello.Instance, hello.Parent, hello.PID, hello.Mute}
		if err := r.seat(face, hello); err != nil {
			r.send(bus.Face(id), msg.Welcome{Refusal: err.Error()})
			return
		}
	}
	r.send(bus.Face(id), msg.Welcome{})
	r.dropRequests(id) // those still open follow the hello, and are asked afresh
	r.step(round.From{Face: id, Msg: hello})
	r.consent(consent.Names{Names: r.rules.Names()})
	if !known {
		r.saveRun()
	}
}

// seat adds a new face, with the settings that it brings to the room.
func (r *room) seat(face seated, hello msg.Hello) error {
	if len(r.run.Faces) == maxFaces {
		return fmt.Errorf("the room is full: it holds %d faces", maxFaces)
	}
	others := make([]intent.Face, len(r.run.Faces))
	for i, other := range r.run.Faces {
		others[i] = other.Face
	}
	if err := intent.Check(face.Face, others); err != nil {
		return err
	}
	r.run.Faces = append(r.run.Faces, face)
	r.record(msg.Event{Type: msg.Joined, Face: face.ID, Text: hello.Status.Agent})
	if hello.Lead != "" {
		r.run.Lead = hello.Lead
		r.step(round.Prefer{Lead: hello.Lead})
	}
	if hello.Listen || hello.Listened && !r.run.Switched && !r.run.Listening {
		r.run.Listening, r.run.Claim = true, time.Now()
	}
	if !r.run.Listening && !r.run.Switched {
		r.tellOnce(`The microphone is off. Open it in the panel, or with "wireface listen on".`)
	}
	return nil
}

func (r *room) dismiss(face seated) {
	r.record(msg.Event{Type: msg.Left, Face: face.ID})
	r.dropRequests(face.ID)
	r.step(round.Leave{Face: face.Face})
	r.consent(consent.Names{Names: r.rules.Names()})
	r.run.remove(face.ID)
	r.saveRun()
}

// callRoll dismisses the faces that have quit, died or frozen.
func (r *room) callRoll() {
	for _, face := range slices.Clone(r.run.Faces) {
		if !r.server.Present(bus.Face(face.ID)) {
			r.dismiss(face)
			r.castVoice()
		}
	}
}

// tellOnce records a notice, unless this run of the room has had it before.
func (r *room) tellOnce(text string) {
	if text != "" && !slices.Contains(r.run.Told, text) {
		r.run.Told = append(r.run.Told, text)
		r.record(msg.Event{Type: msg.Noted, Text: text})
		r.saveRun()
	}
}
