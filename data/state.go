package data

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// State is what a face remembers between runs.
type State struct {
	// Conversations holds the id of the conversation to resume, by agent and then by working folder.
	Conversations map[string]map[string]string `json:"conversations"`
}

func (d Dir) statePath(face string) string { return filepath.Join(d.Face(face), "state.json") }

// LoadState reads a face's state.
func (d Dir) LoadState(face string) (State, error) {
	var s State
	if err := ReadJSON(d.statePath(face), &s); err != nil {
		return s, fmt.Errorf("%w: mend the file, or delete it to start new conversations", err)
	}
	return s, nil
}

// SaveConversation stores the conversation to resume for one agent and folder.
func (d Dir) SaveConversation(face, agent, folder, id string) error {
	s, err := d.LoadState(face)
	if err != nil {
		return err
	}
	if s.Conversations == nil {
		s.Conversations = map[string]map[string]string{}
	}
	if s.Conversations[agent] == nil {
		s.Conversations[agent] = map[string]string{}
	}
	s.Conversations[agent][folder] = id
	return WriteJSON(d.statePath(face), s)
}

// LockFace makes this process the only one that runs a face, until it closes the lock or dies.
func (d Dir) LockFace(face string) (*flock.Flock, error) {
	if err := os.MkdirAll(d.Face(face), 0o700); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(d.Face(face), "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("the face %q is already running: quit it first, or choose another name with --face", face)
	}
	return lock, err
}
