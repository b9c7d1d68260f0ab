package data

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// SpeakerLease is one room's handle on the right to speak. Its methods are safe for concurrent use.
type SpeakerLease struct {
	mu   sync.Mutex // keeps Foreign from taking this room's own hold for another's
	lock *flock.Flock
}

// Speaker returns a handle on the speaker's lease, which it does not yet hold.
func (l Leases) Speaker() *SpeakerLease {
	return &SpeakerLease{lock: flock.New(filepath.Join(string(l), "speaker"))}
}

// Take waits until no other room speaks. It returns at once if this room has the lease.
func (s *SpeakerLease) Take(ctx context.Context) error {
	for tick := time.Tick(20 * time.Millisecond); ; {
		s.mu.Lock()
		taken, err := s.lock.TryLock()
		s.mu.Unlock()
		if taken || err != nil {
			return err
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Release lets other rooms speak. It does nothing if this room does not have the lease.
func (s *SpeakerLease) Release() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lock.Unlock()
}

// Foreign reports whether another room has the lease.
func (s *SpeakerLease) Foreign() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.lock.Locked() && held(s.lock.Path())
}
