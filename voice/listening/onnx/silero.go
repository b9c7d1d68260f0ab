package onnx

import (
	"errors"
	"path/filepath"

	ort "github.com/yalue/onnxruntime_go"

	"wireface/voice/listening"
	"wireface/voice/models"
)

// sileroContext is how much of the frame before it Silero is given with each frame.
const sileroContext = 64

// Silero implements listening.Detector.
type Silero struct {
	session                    *ort.DynamicAdvancedSession
	inputs, outputs            values
	window, state, next, score []float32
}

// LoadSilero loads the detector in dir.
func LoadSilero(dir string) (*Silero, error) {
	session, err := open(filepath.Join(dir, models.DetectorFile), 1, []string{"input", "state", "sr"}, []string{"output", "stateN"})
	if err != nil {
		return nil, err
	}
	s := &Silero{
		session: session, window: make([]float32, sileroContext+listening.FrameSize),
		state: make([]float32, 2*128), next: make([]float32, 2*128), score: make([]float32, 1),
	}
	add(&s.inputs, s.window, 1, int64(len(s.window)))
	add(&s.inputs, s.state, 2, 1, 128)
	add(&s.inputs, []int64{listening.Rate}, 1)
	add(&s.outputs, s.score, 1, 1)
	add(&s.outputs, s.next, 2, 1, 128)
	return s, errors.Join(s.inputs.err, s.outputs.err)
}

// Speech implements listening.Detector.
func (s *Silero) Speech(frame []float32) (float32, error) {
	copy(s.window, s.window[listening.FrameSize:])
	copy(s.window[sileroContext:], frame)
	err := s.session.Run(s.inputs.list, s.outputs.list)
	copy(s.state, s.next)
	return s.score[0], err
}

// Reset implements listening.Detector.
func (s *Silero) Reset() {
	clear(s.window)
	clear(s.state)
}
