package codex

import (
	"maps"
	"slices"
)

// subagent is a thread that has worked beside the main one. It keeps the settings that it began with.
type subagent struct {
	busy bool
	held bool // those are a read-only turn's
}

// trackSubagent needs mu.
func (a *agent) trackSubagent(method, thread string, readOnly bool) {
	s, known := a.subagents[thread]
	switch {
	case method == "turn/started" && !known:
		a.subagents[thread] = subagent{busy: true, held: readOnly}
	case known && (method == "turn/started" || method == "turn/completed"):
		a.subagents[thread] = subagent{busy: method == "turn/started", held: s.held}
	case method == "thread/closed", method == "thread/archived":
		delete(a.subagents, thread)
	}
}

// anySubagent reports whether one matches.
func (a *agent) anySubagent(match func(subagent) bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(slices.Collect(maps.Values(a.subagents)), match)
}

// alignSubagents applies steps to the subagents whose settings are for the other kind of turn. The
// newer sort takes none from us, but takes its parent's when it is loaded again, and archiving
// unloads it. That would end work in progress, so it waits for a turn that begins without any.
func (a *agent) alignSubagents(readOnly bool, steps []object) {
	a.mu.Lock()
	all := maps.Clone(a.subagents)
	a.mu.Unlock()
	var stale []string
	for thread, s := range all {
		switch {
		case s.held == readOnly:
		case a.apply(thread, steps) == nil:
			a.mu.Lock()
			a.subagents[thread] = subagent{busy: a.subagents[thread].busy, held: readOnly}
			a.mu.Unlock()
		case !a.anySubagent(func(s subagent) bool { return s.busy }):
			stale = append(stale, thread)
		}
	}
	for _, method := range []string{"thread/archive", "thread/unarchive"} {
		for _, thread := range stale {
			_, _ = a.call(method, object{"threadId": thread}) // this fails for one that is closed, or went with its parent
		}
	}
}
