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
	// Always completes "always allow ...". It is empty if the request can be allowed only once.
	Always string `json:"always,omitempty"`
	// Editable is true if the action can be allowed with other input.
	Editable bool `json:"editable,omitempty"`
	// Choices are further answers that the provider offers.
	Choices []Choice `json:"choices,omitempty"`
	// Question is true when the agent wants an answer rather than a permission. Action is then the
	// question, and an allow needs a Choice or a Message.
	Question bool `json:"question,omitempty"`
}

// Summary says what an answer applies to: the action, with whatever the answer adds or changes.
func (r Request) Summary(a Answer) string {
	switch {
	case a.By != "":
		return r.Action + " (by " + a.By + ")"
	case a.Always:
		return "always, " + r.Always
	case a.Input != nil:
		return r.Tool + " with the input " + string(a.Input)
	}
	for _, choice := range r.Choices {
		if choice.ID == a.Choice {
			return r.Action + " (" + choice.Label + ")"
		}
	}
	return r.Action
}

// Choice is one way to answer a Request.
type Choice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Allow is false for a choice that refuses.
	Allow bool `json:"allow"`
}

// Answer allows or denies one request. The user sends it to the room and the room to the face,
// which takes the first answer and refuses later ones.
type Answer struct {
	Face  string `json:"face"`
	ID    string `json:"id"`
	Allow bool   `json:"allow"`
	// Always, Choice (an ID, whose Allow must match) and Input can be given only where the Request offers them.
	Always bool            `json:"always,omitempty"`
	Choice string          `json:"choice,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	// Message goes to the agent with a denial, or is the user's own answer to a Question.
	Message string `json:"message,omitempty"`
	// Interrupt ends the agent's turn with a denial.
	Interrupt bool `json:"interrupt,omitempty"`
	// Expires is set by the room. A face that gets an allow later than that refuses it, since the
	// user has been told that it failed.
	Expires time.Time `json:"expires,omitzero"`
	// By is the face whose agent denies the request, if the user does not.
	By string `json:"by,omitempty"`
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
	// Summary is the request's, for an answered one.
	Summary string `json:"summary,omitempty"`
}
