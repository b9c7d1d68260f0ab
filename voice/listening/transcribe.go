package listening

import (
	"slices"
	"strings"
	"time"

	"wireface/bus/msg"
)

// Transcribe returns what a Listener hears in a recording, all utterances in one text. It is sure
// if it is sure of each. Since nobody is waiting, a sentence is recognised whole, across its pauses.
func Transcribe(samples []float32, detector Detector, model Model, names []string) (Result, error) {
	var texts []string
	sure := true
	l := NewListener(detector, model, nil, func() []string { return names }, func(m any) {
		if heard, ok := m.(msg.Heard); ok && heard.Text != "" {
			texts, sure = append(texts, heard.Text), sure && heard.Sure
		}
	})
	l.endpoint.patience = sentencePause
	var err error
	l.submit = func(j job) {
		if !j.optional && err == nil {
			err = l.work(j)
		}
	}
	// Where the frames fall must not depend on how much digital silence comes first.
	start := max(0, slices.IndexFunc(samples, func(s float32) bool { return s != 0 }))
	at, blank := time.Unix(0, 0), make([]float32, silence*FrameSize)
	for _, part := range [][]float32{blank, samples[start:], blank} {
		for frame := range slices.Chunk(part, FrameSize) {
			at = at.Add(FrameTime)
			if err := l.push(slices.Concat(frame, blank[:FrameSize-len(frame)]), at); err != nil {
				return Result{}, err
			}
		}
	}
	l.finish()
	return Result{strings.Join(texts, " "), sure && len(texts) > 0}, err
}
