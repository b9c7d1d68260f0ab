package data

import (
	"fmt"
	"path/filepath"
)

// State is what a face remembers between runs.
type State struct {
	// Conversations holds the id of the conversation to resume, by agent and then by working folder.
	Conversations map[string]map[string]string `json:"conversations"`
	// Mode is the one that the face last ran in, so that a switch of agent made in the profile shows.
	Mode LastMode `json:"mode,omitzero"`
}

// LastMode is a profile's backend.type, permission_mode and skip_permissions, and what they meant.
type LastMode struct {
	Agent    string `json:"agent"`
	Name     string `json:"name,omitempty"`
	Skip     bool   `json:"skip,omitempty"`
	ReadOnly bool   `json:"read_only,omitempty"`
	// Settings is a digest of backend.model and backend.options.
	Settings string `json:"settings,omitempty"`
}

// SetConversation notes the conversation to resume for one agent and folder.
func (s *State) SetConversation(agent, folder, id string) {
	if s.Conversations == nil {
		s.Conversations = map[string]map[string]string{}
	}
	if s.Conversations[agent] == nil {
		s.Conversations[agent] = map[string]string{}
	}
	s.Conversations[agent][folder] = id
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

// SaveState stores a face's state.
func (d Dir) SaveState(face string, s State) error { return WriteJSON(d.statePath(face), s) }
