package msg

import "time"

// Cast is all that the voice service needs to know of the room. The room sends it whole: in answer
// to the service's first VoiceStatus, and whenever it changes.
type Cast struct {
	// Listen asks for the microphone. Claim is when the user asked: of all the rooms on a machine,
	// the one with the latest claim has it.
	Listen bool      `json:"listen"`
	Claim  time.Time `json:"claim"`
	// Faces are in join order.
	Faces []Speaker `json:"faces"`
}

// Speaker is a face as the voice service knows it.
type Speaker struct {
	Face string `json:"face"`
	// Names are the ways to say the face's name, the usual one first: "Claude two".
	Names []string `json:"names"`
	// Mute faces need no voice.
	Mute bool `json:"mute,omitempty"`
}

// Part is the state of the microphone or the speaker, with the models that it needs.
type Part string

// The states of a part.
const (
	Off         Part = "off"
	Starting    Part = "starting"
	Downloading Part = "downloading"
	Ready       Part = "ready"
	// Elsewhere means that another room has the microphone.
	Elsewhere   Part = "elsewhere"
	Unavailable Part = "unavailable"
)

// VoiceStatus is sent by the voice service when it connects and whenever it changes.
type VoiceStatus struct {
	Microphone Part `json:"microphone"`
	Speaker    Part `json:"speaker"`
	// MicrophoneNote and SpeakerNote say, as a whole sentence, why the part is unavailable and what
	// to do, or which room has it.
	MicrophoneNote string `json:"microphone_note,omitempty"`
	SpeakerNote    string `json:"speaker_note,omitempty"`
	// Download is how far the models' download has come, in percent.
	Download int `json:"download,omitempty"`
}

// Line is a sentence to speak, as plain prose. An empty Face is the room itself.
type Line struct {
	ID   uint64 `json:"id"`
	Face string `json:"face,omitempty"`
	Text string `json:"text"`
}

// Prepare asks for a line to be synthesised ahead of its Speak. It is only a hint.
type Prepare struct{ Line }

// Speak plays a line. The room waits for Spoken, or sends Hush, before it sends the next.
type Speak struct{ Line }

// Spoken says that a line has been played to its end, or, with Failed, that it could not be.
// A hushed line gets no Spoken.
type Spoken struct {
	ID     uint64 `json:"id"`
	Failed bool   `json:"failed,omitempty"`
}

// Hush silences the speaker at once and drops the prepared lines.
type Hush struct{}

// Duck lowers the voice for a moment.
type Duck struct{}

// Hearing says that the user has begun to speak while no voice was playing. A final Heard always
// follows, with no text if it was only noise.
type Hearing struct {
	Began time.Time `json:"began"`
}

// Heard is what the microphone picked up.
type Heard struct {
	// Text is the recognised speech. An opening name, and a short utterance such as "stop" or "no",
	// are spelled as the scores against the audio decided.
	Text string `json:"text"`
	// Sure means that the audio was scored and strongly supports the text's deciding words: all of
	// a yes, or its name or stop word. No yes allows without it.
	Sure bool `json:"sure,omitempty"`
	// Partial means that the speech goes on. Partial results come only over a voice, so that it can
	// be interrupted early, and a final one always follows.
	Partial bool `json:"partial,omitempty"`
	// Began and Ended are the times of the first and the last sound of speech.
	Began time.Time `json:"began"`
	Ended time.Time `json:"ended"`
	// Over means that the speech began while one of this room's voices was playing.
	Over bool `json:"over,omitempty"`
	// Echo holds the words that were being played, unless the microphone is known not to have heard
	// them. Text may then be our own voice, in part or whole.
	Echo string `json:"echo,omitempty"`
	// Foreign means that another room was speaking, or had been within the second before.
	Foreign bool `json:"foreign,omitempty"`
}
