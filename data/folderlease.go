package data

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Writer is a face that may be changing files in a folder.
type Writer struct {
	// Folder is absolute, with links resolved and forward slashes. Room is the room's own folder.
	Folder, Room, Face, Name string
	// Parent is the face that shares its right to write with this one.
	Parent string
}

func (w Writer) excludes(other Writer) bool {
	a, b := strings.TrimSuffix(w.Folder, "/")+"/", strings.TrimSuffix(other.Folder, "/")+"/"
	kin := w.Room == other.Room && (w.Parent == other.Face || other.Parent == w.Face)
	return !kin && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// TakeFolder leases a folder and all that lies within it, until release is called. If another face has
// any part of it, that one is returned instead, and release is nil.
func (l Leases) TakeFolder(w Writer) (release func(), holder Writer, err error) {
	gate := flock.New(filepath.Join(string(l), "folders.lock"))
	if err := gate.Lock(); err != nil {
		return nil, holder, err
	}
	defer gate.Close()
	entries, err := os.ReadDir(string(l))
	if err != nil {
		return nil, holder, err
	}
	// Each lease is a lock, with its Writer in a second file, since Windows lets nobody read a locked one.
	const prefix, about = "folder-", ".json"
	remove := func(lock string) { _ = errors.Join(os.Remove(lock+about), os.Remove(lock)) } // the next taker tries again
	for _, e := range entries {
		lock := filepath.Join(string(l), e.Name())
		if !strings.HasPrefix(e.Name(), prefix) || strings.HasSuffix(lock, about) {
			continue
		}
		var other Writer
		if !held(lock) {
			remove(lock)
		} else if ReadJSON(lock+about, &other) == nil && other.Folder != "" && w.excludes(other) {
			return nil, other, nil
		}
	}
	lock := flock.New(filepath.Join(string(l), prefix+rand.Text()))
	text, err := json.Marshal(w)
	if err = errors.Join(err, lock.Lock(), os.WriteFile(lock.Path()+about, text, 0o600)); err != nil {
		return nil, holder, errors.Join(err, lock.Close())
	}
	return func() {
		_ = lock.Close() // closing the file frees the lock in any case
		remove(lock.Path())
	}, holder, nil
}
