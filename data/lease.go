package data

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Leases is the folder of the locks by which all of a user's rooms, in any data folder, share what
// the machine has only one of. The system frees a lease when its holder dies.
type Leases string

// OpenLeases returns the folder of the leases, and creates it if need be.
func OpenLeases() (Leases, error) {
	base := os.Getenv("XDG_RUNTIME_DIR")
	if filepath.IsAbs(base) && os.MkdirAll(filepath.Join(base, "wireface"), 0o700) == nil {
		return Leases(filepath.Join(base, "wireface")), nil
	}
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "wireface", "leases")
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("no folder for the leases that rooms share (%w): name one with XDG_RUNTIME_DIR", err)
	}
	return Leases(dir), nil
}

// held reports whether someone has the lock at path. Any number may ask at once.
func held(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	_ = probe.Close() // closing the file frees the lock in any case
	return err == nil && !free
}
