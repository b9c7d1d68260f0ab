package data

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gofrs/flock"
)

// A running face holds its lock. Its process id is in a second file, since Windows lets nobody read a locked one.
const (
	lockFile = "lock"
	pidFile  = "pid"
)

// LockFace makes this process the only one that runs a face, until it closes the lock or dies.
func (d Dir) LockFace(face string) (*flock.Flock, error) {
	if err := os.MkdirAll(d.Face(face), 0o700); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(d.Face(face), lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("the face %q is already running: quit it first, or choose another name with --face", face)
	}
	if err := os.WriteFile(filepath.Join(d.Face(face), pidFile), []byte(strconv.Itoa(os.Getpid())), 0o600); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the data folder: %w", err), lock.Close())
	}
	return lock, nil
}

// FaceAmong returns the id of the first of these processes that is a running face, or "".
func (d Dir) FaceAmong(pids []int) string {
	entries, _ := os.ReadDir(d.Face("")) // no folder, no faces
	nearest, id := len(pids), ""
	for _, e := range entries {
		text, _ := os.ReadFile(filepath.Join(d.Face(e.Name()), pidFile))
		pid, err := strconv.Atoi(string(text))
		if i := slices.Index(pids, pid); err == nil && i >= 0 && i < nearest && held(filepath.Join(d.Face(e.Name()), lockFile)) {
			nearest, id = i, e.Name()
		}
	}
	return id
}
