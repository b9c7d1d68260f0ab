package msg

// Setup is how a face's agent runs.
type Setup struct {
	Agent string `json:"agent"`
	// Model is empty for the agent's own default.
	Model string `json:"model,omitempty"`
	Mode  string `json:"mode"`
	// Unattended is true in a mode that stops the questions, and ReadOnly in one that changes nothing unasked.
	ReadOnly   bool `json:"read_only,omitempty"`
	Unattended bool `json:"unattended"`
	// Unheld is true if the agent cannot be kept from changing files while another is the writer.
	Unheld bool `json:"unheld,omitempty"`
}

// Configure changes a face's setup at once, and saves it. The user sends it to the room and the room
// to the face. Empty fields stay as they are. The reply is the face's Options.
type Configure struct {
	Face  string `json:"face"`
	Agent string `json:"agent,omitempty"`
	// Model "default" leaves the choice to the agent.
	Model string `json:"model,omitempty"`
	Mode  string `json:"mode,omitempty"`
	// Confirmed must be set for a mode that stops the questions.
	Confirmed bool `json:"confirmed,omitempty"`
	// AskedBy is the face whose agent wants this Mode. The user is asked, and it applies if they allow it.
	AskedBy string `json:"asked_by,omitempty"`
	// HasChildren is set by the room.
	HasChildren bool `json:"has_children,omitempty"`
	// Fresh starts a new conversation.
	Fresh bool `json:"fresh,omitempty"`
}

// Options are a face's setup and what it could be.
type Options struct {
	Setup
	Modes []Mode `json:"modes"`
	// Models are those that the agent itself lists.
	Models []string `json:"models"`
	// Path and Args are the agent's cli_path and cli_args.
	Path string   `json:"path,omitempty"`
	Args []string `json:"args,omitempty"`
}

// Mode is one of an agent's permission modes.
type Mode struct {
	ID    string `json:"id"`
	About string `json:"about"`
	// Freedom is "read-only", "asks", "edits" or "unasked".
	Freedom string `json:"freedom"`
	Current bool   `json:"current,omitempty"`
}

// Delegate gives a child an errand from its parent's agent. It opens no round. The reply is a Said,
// whose Round marks the errand's events.
type Delegate struct {
	From string `json:"from"`
	To   string `json:"to"`
	Text string `json:"text"`
}

// Usage is a count of tokens and their cost in US dollars, as far as agents report them.
type Usage struct {
	Input  int64   `json:"input_tokens"`
	Output int64   `json:"output_tokens"`
	Cost   float64 `json:"cost,omitempty"`
}

// Plus returns the sum.
func (u Usage) Plus(v Usage) Usage {
	return Usage{Input: u.Input + v.Input, Output: u.Output + v.Output, Cost: u.Cost + v.Cost}
}

// Spend tells the room what a turn of a round cost.
type Spend struct {
	Round string `json:"round,omitempty"`
	Usage Usage  `json:"usage"`
}
