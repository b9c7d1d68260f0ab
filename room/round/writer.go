package round

import (
	"cmp"
	"slices"
	"strings"

	"wireface/bus/msg"
)

// overlap reports whether one member's folder is, or lies within, the other's.
func overlap(a, b *member) bool {
	x, y := strings.TrimSuffix(a.folder, "/")+"/", strings.TrimSuffix(b.folder, "/")+"/"
	return strings.HasPrefix(x, y) || strings.HasPrefix(y, x)
}

// atWork reports whether a member has a turn in which it may be changing files.
func (m *Machine) atWork(who *member) bool {
	return slices.ContainsFunc(m.turns, func(t *turn) bool { return t.by == who && !t.done && !t.ReadOnly && !t.Held })
}

// blocker returns another member that is at work in who's folder, or nil. A parent and its child
// count as one writer.
func (m *Machine) blocker(who *member) *member {
	return first(m.members, func(other *member) bool {
		kin := other == who || other.ID == who.parent || other.parent == who.ID
		return !kin && overlap(who, other) && m.atWork(other)
	})
}

// writers maps each member to the one that may write in its folder: one still at work there, else
// the lead, else the last writer, else the earliest joiner. One that would not use it comes last.
func (m *Machine) writers(lead *member) map[*member]*member {
	rank := map[*member]int{}
	for _, who := range m.members {
		switch {
		case m.atWork(who):
			rank[who] = -2
		case who.failed() || who.status.ReadOnly || who.parent != "":
			rank[who] = 1
		case who == lead:
			rank[who] = -1
		}
	}
	order := slices.Clone(m.members)
	slices.SortStableFunc(order, func(a, b *member) int { return cmp.Or(rank[a]-rank[b], b.wrote.Compare(a.wrote)) })

	writers := map[*member]*member{}
	var chosen []*member
	for _, who := range order {
		if writers[who] = first(chosen, func(w *member) bool { return overlap(who, w) }); writers[who] == nil {
			writers[who], chosen = who, append(chosen, who)
		}
	}
	return writers
}

func (m *Machine) sayWaiting(round string, who *member, forWhom string) {
	m.notice(round, who.ID, "I'm waiting for "+forWhom+" to finish in this folder.")
}

// releaseFolders starts the held turns whose folders have come free, oldest first.
func (m *Machine) releaseFolders() {
	for _, t := range m.turns {
		if !t.Held || t.done || !m.gathered {
			continue
		}
		if writer := m.blocker(t.by); writer != nil {
			t.by.alive = later(t.by.alive, writer.alive) // its wait is as alive as the work it waits for
			continue
		}
		t.Held, t.by.wrote, t.by.alive = false, m.now, m.now
		m.tell(t.by, msg.Release{Turn: t.Turn})
	}
}
