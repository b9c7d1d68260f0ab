package round

import (
	"slices"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// maxDeparted is how many faces that have left are still known by name.
const maxDeparted = 32

type member struct {
	intent.Face
	folder   string
	parent   string
	status   msg.Status
	requests map[string]time.Time // when each open request was raised
	alive    time.Time            // the last sign of life
	wrote    time.Time            // when it was last given a turn in which it could write
	backlog  backlog
}

func (who *member) failed() bool { return who.status.Failure != "" }

func (m *Machine) member(id string) *member {
	return first(m.members, func(who *member) bool { return who.ID == id })
}

// speakers returns the members that take part in every round. A child is asked only by name.
func (m *Machine) speakers() []*member {
	return slices.DeleteFunc(slices.Clone(m.members), func(who *member) bool { return who.parent != "" })
}

// first returns the first item that matches, or nil.
func first[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}

// join admits a face, or catches up with one that was out of touch.
func (m *Machine) join(id string, hello msg.Hello) {
	who := m.member(id)
	if who == nil {
		who = &member{}
		m.members = append(m.members, who)
	}
	who.Face = intent.Face{ID: id, Name: hello.Name, Aliases: hello.Aliases}
	who.folder, who.parent, who.wrote, who.alive = hello.Folder, hello.Parent, hello.Wrote, m.now
	who.requests = map[string]time.Time{}
	m.setStatus(who, hello.Status)
	// A face in the room takes its names back from one that has left.
	m.departed = slices.DeleteFunc(m.departed, func(f intent.Face) bool {
		return f.ID == id || intent.Check(who.Face, []intent.Face{f}) != nil
	})
	m.learnNames()

	// A prompt that was lost on the way is reported, never sent again.
	for _, t := range m.work(who) {
		if !slices.ContainsFunc(hello.Turns, func(p msg.Prompt) bool { return p.Turn == t.Turn }) {
			m.tell(who, msg.Cancel{Turn: t.Turn})
			m.finish(t, "The question did not reach it.")
		}
	}
	for _, p := range hello.Turns {
		m.adopt(who, p)
	}
}

func (m *Machine) leave(face intent.Face) {
	who := m.member(face.ID)
	for _, t := range m.work(who) {
		m.finish(t, "It left the room.")
	}
	m.members = without(m.members, who)
	m.departed = append(m.departed[max(0, len(m.departed)+1-maxDeparted):], face)
	m.learnNames()
}

// Departed returns the faces that have left, for the next host to give to Leave.
func (m *Machine) Departed() []intent.Face { return slices.Clone(m.departed) }

func (m *Machine) setStatus(who *member, status msg.Status) {
	// A failure in a turn is recorded with that turn.
	if status.Failure != "" && status.Failure != who.status.Failure && len(m.work(who)) == 0 {
		m.record(who, msg.Event{Type: msg.Failure, Text: status.Failure})
	}
	if work := m.work(who); status.WaitsFor != "" && who.status.WaitsFor == "" && len(work) > 0 {
		m.sayWaiting(work[0].Round, who, status.WaitsFor)
	}
	who.status = status
}

// known returns every face that can be named: those present, then those that have left.
func (m *Machine) known() []intent.Face {
	faces := make([]intent.Face, 0, len(m.members)+len(m.departed))
	for _, who := range m.members {
		faces = append(faces, who.Face)
	}
	return append(faces, m.departed...)
}

func (m *Machine) learnNames() { m.names = intent.NewNames(m.known()) }

// Names returns the names to which the room answers.
func (m *Machine) Names() *intent.Names { return m.names }

func (m *Machine) nameOf(id string) string {
	for _, f := range m.known() {
		if f.ID == id {
			return f.Name
		}
	}
	return id
}
