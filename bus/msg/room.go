package msg

import "time"

// State is what a face is doing.
type State string

// The states of a face.
const (
	Waking   State = "starting"
	Idle     State = "idle"
	Thinking State = "thinking"
	Working  State = "working"
	Speaking State = "speaking"
	// Asking means that the agent waits for a permission, and Waiting that it waits for its folder.
	Asking  State = "asking"
	Waiting State = "waiting"
	Failed  State = "failed"
)

// Member is one row of the roster.
type Member struct {
	Face  string `json:"face"`
	Name  string `json:"name"`
	State State  `json:"state"`
	// Detail is the reason for a failure, or the tool at work.
	Detail string `json:"detail,omitempty"`
	Host   bool   `json:"host"`
	Floor  bool   `json:"floor"`
	// Writer marks the face that may change files in its folder. Selected marks the one that the
	// next sentence goes to.
	Writer   bool   `json:"writer"`
	Selected bool   `json:"selected,omitempty"`
	Folder   string `json:"folder"`
	PID      int    `json:"pid"`
	// Parent is the face whose agent created this one.
	Parent string `json:"parent,omitempty"`
	Setup
	// Usage is the face's total since it started.
	Usage Usage `json:"usage,omitzero"`
}

// Roster is the state of the room. The room sends it to the users whenever it changes.
type Roster struct {
	Room string `json:"room"`
	// Members are in join order.
	Members []Member `json:"members"`
	// Lead is the face that always leads, or empty for whoever answers first.
	Lead string `json:"lead,omitempty"`
	// Listening is the user's switch; Voice tells whether the microphone is really open.
	Listening bool        `json:"listening"`
	Voice     VoiceStatus `json:"voice"`
	// Requests are the open permission requests, oldest first. Only the answer to a Look has their Input.
	Requests []Request `json:"requests"`
	// Open lists the rounds that are running, or whose lead is still at work.
	Open []string `json:"open,omitempty"`
	// Trouble is why the transcript cannot be written, while it cannot.
	Trouble string `json:"trouble,omitempty"`
	// Seq is the number of the transcript's last event, and Since of the last before the first face came in.
	Seq   uint64 `json:"seq"`
	Since uint64 `json:"since"`
}

// Floor is the sentence that is being spoken or captioned. With no Text, the room has gone quiet.
type Floor struct {
	Face string `json:"face,omitempty"`
	Text string `json:"text,omitempty"`
}

// EventType is the kind of a transcript event.
type EventType string

// The kinds of event, with what their Text holds.
const (
	Joined    EventType = "joined" // the agent
	Left      EventType = "left"
	Hosting   EventType = "hosting"
	Listening EventType = "listening" // the microphone is open and the models are ready
	Muted     EventType = "muted"
	UserSaid  EventType = "heard"     // the user's words, spoken or typed; Face is who was asked
	Overheard EventType = "overheard" // speech that was not sent
	Selected  EventType = "selected"
	FaceSaid  EventType = "said" // a turn's reply, as the agent wrote it
	Held      EventType = "held" // an answer that was not spoken
	Passed    EventType = "passed"
	Skipped   EventType = "skipped"    // why the round stopped waiting
	Failure   EventType = "failed"     // the reason
	Tool      EventType = "tool"       // the tool and what it works on
	Asked     EventType = "permission" // the action
	Answered  EventType = "answered"   // the Outcome and the action
	Noted     EventType = "notice"     // the room's own words
	Spent     EventType = "usage"      // none; Usage has the figures
	Reported  EventType = "reported"   // a child's reply to its parent
	Stopped   EventType = "stopped"
	RoundEnd  EventType = "round_end"
)

// Event is one line of the transcript.
type Event struct {
	// Seq numbers the room's events. It is filled in when they are read.
	Seq   uint64    `json:"seq,omitempty"`
	Time  time.Time `json:"time"`
	Type  EventType `json:"type"`
	Round string    `json:"round,omitempty"`
	Face  string    `json:"face,omitempty"`
	// Name is the face's name as it is shown.
	Name string `json:"name,omitempty"`
	Role Role   `json:"role,omitempty"`
	Text string `json:"text,omitempty"`
	// Preface is what the lead wrote since its last tool, on a Tool. Prefaced is how many bytes of
	// Text have come that way, on a FaceSaid.
	Preface  string `json:"preface,omitempty"`
	Prefaced int    `json:"prefaced,omitempty"`
	// Late marks the result of work that outlasted its round.
	Late bool `json:"late,omitempty"`
	// Usage is what a turn cost or, at a round's end, what the round has cost so far.
	Usage Usage `json:"usage,omitzero"`
}
