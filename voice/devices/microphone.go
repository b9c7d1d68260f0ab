package devices

import (
	"context"
	"slices"
	"time"

	"github.com/gen2brain/malgo"

	"wireface/voice/listening"
	"wireface/voice/sound"
)

// Microphone is the default microphone.
type Microphone struct {
	// Frames delivers the sound from Start on. If nobody takes it for half a minute, it is dropped.
	Frames chan listening.Frame
	device *device
	// pending is the sound that does not yet fill a frame, and next the time at which it began.
	pending []float32
	next    time.Time
}

// OpenMicrophone opens the microphone, but records nothing yet.
func OpenMicrophone() (_ *Microphone, err error) {
	m := &Microphone{Frames: make(chan listening.Frame, 1024)}
	m.device, err = open(malgo.Capture, listening.Rate, m.take)
	return m, err
}

// Start records until Close.
func (m *Microphone) Start() error { return m.device.stream.Start() }

// Watch returns when ctx ends, or with the reason why the microphone is lost.
func (m *Microphone) Watch(ctx context.Context) error { return m.device.watch(ctx) }

// Close gives the microphone back to the system.
func (m *Microphone) Close() { m.device.close() }

// take times the frames by counting samples, since blocks arrive unevenly. The count is never
// allowed ahead of the clock, and is drawn towards it so that it cannot drift or miss a gap.
func (m *Microphone) take(samples []float32) {
	m.pending = append(m.pending, samples...)
	latest := time.Now().Add(-sound.Duration(len(m.pending), listening.Rate))
	if behind := latest.Sub(m.next); behind < 0 || behind > time.Second/4 {
		m.next = latest
	} else {
		m.next = m.next.Add(behind / 50)
	}
	for ; len(m.pending) >= listening.FrameSize; m.pending = m.pending[listening.FrameSize:] {
		select {
		case m.Frames <- listening.Frame{Samples: slices.Clone(m.pending[:listening.FrameSize]), At: m.next}:
		default:
		}
		m.next = m.next.Add(listening.FrameTime)
	}
}
