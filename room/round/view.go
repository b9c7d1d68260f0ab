package round

import (
	"slices"

	"wireface/bus/msg"
)

// LastRound returns the id of the newest round, which may have ended.
func (m *Machine) LastRound() string { return m.lastRound }

// Floor returns the line that is being spoken.
func (m *Machine) Floor() msg.Floor {
	if s := m.speaker.playing; s != nil {
		return msg.Floor{Face: s.face, Text: s.lines[s.next].Text}
	}
	return msg.Floor{}
}

// Roster returns the part of the roster that the rules decide.
func (m *Machine) Roster() msg.Roster {
	roster := msg.Roster{Members: make([]msg.Member, 0, len(m.members))}
	if lead := m.preferredLead(); lead != nil {
		roster.Lead = lead.ID
	}
	floor := m.Floor().Face
	if r := m.round; r != nil {
		roster.Open = []string{r.id}
		if floor == "" && len(r.script) > 0 {
			floor = r.script[0].face
		}
	}
	for _, t := range m.turns {
		if t.awaited && !slices.Contains(roster.Open, t.Round) {
			roster.Open = append(roster.Open, t.Round)
		}
	}
	writers := m.writers(nil)
	for _, who := range m.members {
		state, detail := m.state(who)
		roster.Members = append(roster.Members, msg.Member{
			Face: who.ID, Name: who.Name, State: state, Detail: detail, Folder: who.folder,
			Parent: who.parent, Setup: who.status.Setup, Usage: who.status.Usage,
			Floor: who.ID == floor, Writer: writers[who] == who && who.status.WaitsFor == "", Selected: who.ID == m.ear.selected,
		})
	}
	return roster
}

func (m *Machine) state(who *member) (state msg.State, detail string) {
	work := m.work(who)
	switch {
	case m.Floor().Face == who.ID:
		return msg.Speaking, ""
	case len(who.requests) > 0:
		return msg.Asking, ""
	case who.failed():
		return msg.Failed, who.status.Failure
	case who.status.Starting:
		return msg.Waking, ""
	case len(work) == 0:
		return msg.Idle, ""
	case who.status.WaitsFor != "":
		return msg.Waiting, "for " + who.status.WaitsFor
	case work[0].Held:
		return msg.Waiting, ""
	case work[0].tool != "":
		return msg.Working, work[0].tool
	}
	return msg.Thinking, ""
}
