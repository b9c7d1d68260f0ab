package msg

import "time"

// Role is the part that a turn plays in a round.
type Role string

// The roles. Every agent that is asked the user's question has the role Lead until one wins the floor.
const (
	Lead     Role = "lead"
	Comment  Role = "comment"
	Conclude Role = "conclude"
	// Errand is a turn that a face's agent gives to its child, outside any round.
	Errand Role = "errand"
)

// Hello announces a face and all it has under way. A face sends it on every connection, and so to
// every new host.
type Hello struct {
	// Instance tells a restarted face from one that only reconnected.
	Instance string   `json:"instance"`
	Name     string   `json:"name"`
	Aliases  []string `json:"aliases,omitempty"`
	// Parent is the face whose agent created this one. A child is asked only by name.
	Parent string `json:"parent,omitempty"`
	// Folder is the agent's working folder: absolute, with links resolved and forward slashes.
	Folder string `json:"folder"`
	PID    int    `json:"pid"`
	Mute   bool   `json:"mute,omitempty"`
	// Lead is the face's room.lead setting. It counts only when the face first joins.
	Lead string `json:"lead,omitempty"`
	// Listen is --listen, and Listened is the remembered voice.listening. They too count only once.
	Listen   bool `json:"listen,omitempty"`
	Listened bool `json:"listened,omitempty"`
	// Wrote is when the face last had a turn in which it could change files.
	Wrote time.Time `json:"wrote,omitzero"`
	// Turns are the turns that the room has not settled, oldest first, without their prompts' text.
	Turns  []Prompt `json:"turns,omitempty"`
	Status Status   `json:"status"`
	// Following is the number of Done and Request messages that come straight after, and belong with it.
	Following int `json:"following,omitempty"`
}

// Welcome answers a Hello. With a Refusal, the face has not been let in.
type Welcome struct {
	Refusal string `json:"refusal,omitempty"`
}

// Status is the state of a face's agent.
type Status struct {
	Setup
	Usage Usage `json:"usage,omitzero"`
	// WaitsFor is the face, unknown to the room, that is at work in the folder which this one needs.
	WaitsFor string `json:"waits_for,omitempty"`
	Starting bool   `json:"starting,omitempty"`
	// Failure is why the agent cannot work, or empty.
	Failure string `json:"failure,omitempty"`
}

// Prompt gives a face a turn. The face runs its turns one at a time, in order.
type Prompt struct {
	Turn  string    `json:"turn"`
	Round string    `json:"round"`
	Role  Role      `json:"role"`
	Time  time.Time `json:"time,omitzero"`
	// Text is all that the agent reads; Question is only the user's words in it.
	Text     string `json:"text,omitempty"`
	Question string `json:"question,omitempty"`
	ReadOnly bool   `json:"read_only,omitempty"`
	// Sole marks the only agent asked: it waits for its folder, rather than answer read-only.
	Sole bool `json:"sole,omitempty"`
	// Held keeps the turn from starting until a Release.
	Held bool `json:"held,omitempty"`
}

// Release lets a held turn start: its folder is free.
type Release struct {
	Turn string `json:"turn"`
}

// Cancel interrupts a turn, or drops it if it has not started, and settles it.
type Cancel struct {
	Turn string `json:"turn"`
}

// Settle tells a face that the room has dealt with a finished turn. Until then the face keeps the
// result, and offers it to the next host.
type Settle struct {
	Turn string `json:"turn"`
}

// Text is the next piece of a reply. Offset is the number of bytes before it, so a gap shows.
type Text struct {
	Turn   string `json:"turn"`
	Offset int    `json:"offset"`
	Text   string `json:"text"`
}

// Activity is a sign of life: a tool at work or, with no Tool, thinking.
type Activity struct {
	Turn   string `json:"turn"`
	Tool   string `json:"tool,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Done ends a turn with the whole reply, and the reason if it failed.
type Done struct {
	Turn string `json:"turn"`
	Text string `json:"text,omitempty"`
	// Ending is the number of bytes of Text that came before the last tool.
	Ending int    `json:"ending,omitempty"`
	Error  string `json:"error,omitempty"`
	// Stopped is true if the user ended the turn at the face: with a denial, or by changing its agent.
	Stopped bool `json:"stopped,omitempty"`
}

// Notice is something the user should read, such as a conversation that could not be resumed.
type Notice struct {
	Text string `json:"text"`
}

// Remember tells the faces to store the user's choice for the microphone.
type Remember struct {
	Listening bool `json:"listening"`
}
