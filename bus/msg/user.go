package msg

// Say is text that the user typed, into the box of the face To if that is set. The reply is a Said.
type Say struct {
	Text string `json:"text"`
	To   string `json:"to,omitempty"`
}

// Said names the round that a Say opened. It is empty if the text only stopped or selected.
type Said struct {
	Round string `json:"round,omitempty"`
	// Seq is the transcript's number once the text had been taken. A Roster with that number or a later one follows.
	Seq uint64 `json:"seq"`
}

// Stop silences the room, cancels every turn and withdraws every request. The room passes it on to the faces.
type Stop struct{}

// Listen opens or closes the microphone.
type Listen struct {
	On bool `json:"on"`
}

// Look asks for the Roster.
type Look struct{}

// PanelLink asks for a Link.
type PanelLink struct{}

// Link opens the panel, once.
type Link struct {
	URL string `json:"url"`
}
