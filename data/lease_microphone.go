package data

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const claimPrefix = "microphone_"

// Claim is one room's wish for the microphone. The latest living claim has it.
//
// A claim is a locked file, whose name holds its time and its room so that it sorts by time and
// can be read without opening it.
type Claim struct{ lock *flock.Flock }

// ClaimMicrophone records that the user told a room to listen, at the given time.
func (l Leases) ClaimMicrophone(room string, at time.Time) (*Claim, error) {
	name := fmt.Sprintf("%s%s_%x_%s", claimPrefix, at.UTC().Format("20060102T150405.000000000"), room, rand.Text()[:8])
	lock := flock.New(filepath.Join(string(l), name))
	return &Claim{lock}, lock.Lock()
}

// Rival returns the room that has the microphone, if it is not this claim's.
func (c *Claim) Rival() (room string, found bool) {
	dir, own := filepath.Split(c.lock.Path())
	entries, _ := os.ReadDir(dir) // no folder, no rivals
	for _, e := range slices.Backward(entries) {
		fields := strings.Split(e.Name(), "_")
		if !strings.HasPrefix(e.Name(), claimPrefix) || len(fields) != 4 || e.Name() == own {
			continue
		}
		path := filepath.Join(dir, e.Name())
		if !held(path) {
			// A new claim exists for a moment before it is locked.
			if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
				_ = os.Remove(path) // another room may have been quicker
			}
		} else if name, err := hex.DecodeString(fields[2]); err == nil && e.Name() > own {
			return string(name), true
		}
	}
	return "", false
}

// Release withdraws the claim.
func (c *Claim) Release() error { return errors.Join(c.lock.Close(), os.Remove(c.lock.Path())) }
