package msg

import (
	"encoding/json"
	"time"
)

// Request is an action that an agent may not take until the user allows it.
type Request struct {
	ID    string `json:"id"`
	Face  string `json:"face"`
	Round string `json:"round,omitempty"`
	Tool  string `json:"tool"`
	// Action completes "Claude wants to ...": "run npm test", "edit main.go".
	Action string `json:"action"`
	// Input is the tool's whole input, as a JSON object.
	Input json.RawMessage `json:"input"`
	Time  time.Time       `json:"time"`
}

// Answer allows or denies one request. The user sends it to the room and the room to the face,
// which takes the first answer and refuses later ones.
type Answer struct {
	Face  string `json:"face"`
	ID    string `json:"id"`
	Allow bool   `json:"allow"`
	// Message goes to the agent with a denial.
	Message string `json:"message,omitempty"`
}

// Outcome returns how this answer closes its request.
func (a Answer) Outcome() Outcome {
	if a.Allow {
		return Allowed
	}
	return Denied
}

// Outcome is how a request was closed.
type Outcome string

// The outcomes. Withdrawn means that the user never answered.
const (
	Allowed   Outcome = "allowed"
	Denied    Outcome = "denied"
	Withdrawn Outcome = "withdrawn"
)

// Resolved tells the room that a request is closed.
type Resolved struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"outcome"`
}
