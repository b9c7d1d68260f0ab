// Package listening turns the sound of a microphone into what was said.
//
// A Listener cuts the sound into utterances with the help of a Detector, and a Recogniser writes
// each one down and scores the words that decide something. The networks themselves are behind two
// small interfaces, so nothing here needs cgo.
package listening

import "time"

// Sound is taken in frames of FrameSize samples, at Rate samples a second.
const (
	Rate      = 16000
	FrameSize = 512
	FrameTime = FrameSize * time.Second / Rate
)

// Detector tells speech from other sound.
type Detector interface {
	// Speech returns the probability that the next frame holds speech.
	Speech(frame []float32) (float32, error)
	// Reset forgets the frames so far.
	Reset()
}

// Model is a network that writes a clip down token by token.
type Model interface {
	Vocabulary() *Vocabulary
	Encode(samples []float32) (Decoder, error)
}

// Decoder predicts the text of one clip.
type Decoder interface {
	// Predict returns the logits of the token that follows each of the n longest prefixes of tokens.
	// It is quickest when tokens is one longer than in an earlier call.
	Predict(tokens []int, n int) ([][]float32, error)
	Close()
}
