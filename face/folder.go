package face

import (
	"context"
	"time"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/data"
)

const (
	// leaseEvery is how often a face that waits for its folder looks again.
	leaseEvery = 50 * time.Millisecond
	// windDown is how long a face of the same room may take to end a stopped turn, before it is named.
	windDown = 2 * time.Second
)

// claimFolder takes the machine-wide lease that a turn needs in order to change files. The room keeps
// its own faces apart; this keeps rooms apart. If another room is at work there, the only agent asked
// waits, and any other answers read-only.
func (f *face) claimFolder(ctx context.Context, t *turn, p *agents.Prompt) (release func()) {
	me := f.writer()
	defer f.waitFor(t, "")
	for began := time.Now(); !p.ReadOnly && ctx.Err() == nil; {
		release, holder, err := f.Leases.TakeFolder(me)
		switch {
		case release != nil:
			return release
		case err != nil:
			f.notice("Other rooms cannot see that this face is at work in its folder: " + err.Error())
			return func() {}
		case holder.Room == me.Room && time.Since(began) < windDown:
		case t.Sole:
			f.waitFor(t, holder.Name)
		default:
			p.ReadOnly = true
			p.Text = "[Room]: " + holder.Name + " is changing files in your folder now. Change none, " +
				"and if the request needs changes, say that you must wait for it.\n" + p.Text
			return func() {}
		}
		select {
		case <-ctx.Done():
		case <-time.After(leaseEvery):
		}
	}
	return func() {}
}

func (f *face) writer() data.Writer {
	return data.Writer{Folder: comparablePath(f.folder), Room: f.Room, Face: f.ID, Name: f.Profile.Name, Parent: f.Parent}
}

// displaced implements agents.Config.Displaced.
func (f *face) displaced() bool {
	me := f.writer()
	release, holder, err := f.Leases.TakeFolder(me)
	if release != nil {
		release()
	}
	return release == nil && err == nil && holder != me
}

func (f *face) waitFor(t *turn, name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.update(func(s *msg.Status) { s.WaitsFor = name })
	if name != "" {
		f.showLife(t)
	}
}
