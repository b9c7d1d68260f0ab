package room

import (
	"context"
	"os"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
)

// While the disk is full, the room tries this often whether it could write this much.
const (
	probeEvery = 2 * time.Second
	probeSize  = 1 << 20
)

// disk is whether the room's files can be written. While they cannot, the voice and the agents go on,
// but nothing is recorded.
type disk struct {
	trouble string
	probed  time.Time
}

func (r *room) record(e msg.Event) {
	if r.trouble != "" {
		return
	}
	if e.Time.IsZero() {
		e.Time = time.Now()
	}
	if e.Name == "" {
		e.Name = r.run.name(e.Face)
	}
	r.report(r.transcript.Append(context.Background(), e))
}

func (r *room) report(err error) {
	if err != nil && r.trouble == "" {
		r.trouble, r.probed = err.Error(), time.Now()
		r.cfg.Tell(r.trouble)
	}
}

// diskIsBack reports whether the trouble is over, so that a new server could write again.
func (r *room) diskIsBack() bool {
	if r.trouble == "" || time.Since(r.probed) < probeEvery {
		return false
	}
	r.probed = time.Now()
	probe := bus.RunFile(r.cfg.Dir, "probe")
	defer os.Remove(probe)
	return os.WriteFile(probe, make([]byte, probeSize), 0o600) == nil
}
