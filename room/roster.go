package room

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"wireface/bus"
	"wireface/bus/msg"
)

// requestBudget is how many bytes of requests one roster carries. The rest show as these are answered.
const requestBudget = 7 << 20

// describe returns the roster without its requests.
func (r *room) describe() msg.Roster {
	roster := r.rules.Roster()
	roster.Room, roster.Listening, roster.Voice, roster.Trouble = r.cfg.Name, r.run.Listening, r.voiceStatus(), r.trouble
	roster.Requests, roster.Since = []msg.Request{}, r.run.Since
	for i := range roster.Members {
		m := &roster.Members[i]
		face, _ := r.run.find(m.Face)
		m.PID, m.Host = face.PID, m.Face == r.cfg.Face
	}
	return roster
}

// look returns the roster with each request's whole input.
func (r *room) look() msg.Roster {
	roster, size := r.describe(), 0
	roster.Seq = r.transcript.Seq
	for _, q := range r.requests {
		encoded, _ := json.Marshal(q) // it arrived as JSON
		if size += len(encoded); size > requestBudget {
			break
		}
		roster.Requests = append(roster.Requests, q)
	}
	return roster
}

// publish sends the roster to the users and the floor to everyone, if they have changed.
func (r *room) publish() {
	roster := r.describe()
	for _, q := range r.requests {
		q.Input = nil
		roster.Requests = append(roster.Requests, q)
	}
	if !reflect.DeepEqual(roster, r.roster) {
		r.roster, roster.Seq = roster, r.transcript.Seq
		r.send(bus.Users, roster)
	}
	// A caption takes no time to play, so it stays for as long as its face has the floor.
	if !slices.ContainsFunc(roster.Members, func(m msg.Member) bool { return m.Floor && m.Face == r.caption.Face }) {
		r.caption = msg.Floor{}
	}
	if floor := cmp.Or(r.rules.Floor(), r.caption); floor != r.floor {
		r.floor = floor
		r.send(bus.All, floor)
	}
}
