package room

import (
	"slices"
	"time"

	"wireface/bus"
	"wireface/data"
	"wireface/room/intent"
)

// run is what one host leaves for the next. It lasts until the last face leaves.
type run struct {
	Host     string
	Faces    []seated // in join order
	Departed []intent.Face
	Lead     string
	Since    uint64 // the number of the last event before this run

	Listening bool
	// Claim is when the microphone was last asked for. Switched is set once the user has opened or
	// closed it, after which no face's remembered setting overrides them.
	Claim    time.Time
	Switched bool
	// Told is what the room has already said about its microphone and speaker.
	Told []string
}

// seated is a face in the room.
type seated struct {
	intent.Face
	Instance string
	Parent   string
	PID      int
	Mute     bool
}

func (r *room) runFile() string { return bus.RunFile(r.cfg.Dir, "state.json") }

func (r *room) saveRun() {
	r.run.Departed = r.rules.Departed()
	r.report(data.WriteJSON(r.runFile(), r.run))
}

func (r *run) find(id string) (seated, bool) {
	if i := slices.IndexFunc(r.Faces, func(s seated) bool { return s.ID == id }); i >= 0 {
		return r.Faces[i], true
	}
	return seated{}, false
}

func (r *run) name(id string) string {
	face, _ := r.find(id)
	return face.Name
}

func (r *run) remove(id string) {
	r.Faces = slices.DeleteFunc(r.Faces, func(s seated) bool { return s.ID == id })
}
