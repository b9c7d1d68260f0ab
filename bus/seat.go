package bus

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"wireface/data"
)

// A room's folder holds its locks, its address and its transcript, and a folder for the files of
// one run, which lasts from the first face in to the last face out.
const (
	gateFile    = "gate.lock"    // held for a moment by whoever tests membersFile
	membersFile = "members.lock" // shared by every face
	hostFile    = "host.lock"    // held by the host
	addressFile = "address"
	secretFile  = "secret"
)

// RunFile returns the path of a file that survives a change of host, but not the last face leaving.
func RunFile(dir, name string) string { return filepath.Join(dir, "run", name) }

// Seat is a face's membership of a room. The system frees it when the process dies.
type Seat struct {
	// First is true for the face that opened this run of the room.
	First   bool
	members *flock.Flock
}

// Join takes a seat in the room whose folder is dir. The first face in starts a new run, with new credentials.
func Join(dir string) (*Seat, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	seat := &Seat{members: flock.New(filepath.Join(dir, membersFile))}
	err := atGate(dir, func(empty bool) error {
		if seat.First = empty; empty {
			err := errors.Join(os.RemoveAll(RunFile(dir, "")), data.WriteFile(RunFile(dir, secretFile), []byte(rand.Text())))
			if err != nil {
				return err
			}
		}
		return seat.members.RLock()
	})
	return seat, err
}

// Leave gives the seat up.
func (s *Seat) Leave() error { return s.members.Unlock() }

// Running reports whether any face has a seat in the room.
func Running(dir string) bool {
	running := false
	err := atGate(dir, func(empty bool) error {
		running = !empty
		return nil
	})
	return err == nil && running
}

// HostLock returns the lock that makes its holder the room's host.
func HostLock(dir string) *flock.Flock { return flock.New(filepath.Join(dir, hostFile)) }

// atGate tells fn whether the room is empty. Nobody else joins or looks until fn returns.
func atGate(dir string, fn func(empty bool) error) error {
	gate := flock.New(filepath.Join(dir, gateFile))
	if err := gate.Lock(); err != nil {
		return err
	}
	probe := flock.New(filepath.Join(dir, membersFile))
	empty, err := probe.TryLock()
	if err = errors.Join(err, probe.Unlock()); err == nil {
		err = fn(empty)
	}
	return errors.Join(err, gate.Unlock())
}
