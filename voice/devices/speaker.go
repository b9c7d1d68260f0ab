package devices

import (
	"context"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/gen2brain/malgo"

	"wireface/voice/sound"
)

// The buffers of the device and of oto's player, and the blocks in which the second is filled.
const deviceBuffer, playerBuffer, block = 40 * time.Millisecond, 50 * time.Millisecond, 10 * time.Millisecond

// Speaker is the default speaker.
//
// It is played through oto, which has the steadier delay. But oto cannot tell whether there is a
// speaker, and starts only once in the life of a process. So malgo looks for the speaker, and
// plays one that has been lost and has come back.
type Speaker struct {
	device *device
	rate   int
	fill   func([]float32)
}

// OpenSpeaker opens the speaker, which will ask fill for its sound.
func OpenSpeaker(rate int, fill func([]float32)) (*Speaker, error) {
	d, err := open(malgo.Playback, rate, fill)
	return &Speaker{d, rate, fill}, err
}

// Run plays until ctx ends or the speaker is lost. It calls started once it is playing.
func (s *Speaker) Run(ctx context.Context, started func()) error {
	system, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: s.rate, ChannelCount: 1, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer, ApplicationName: "Wireface",
	})
	if err == nil {
		<-ready
		err = system.Err()
	}
	if err == nil {
		s.device.closeStream()
		player := system.NewPlayer(source{s})
		player.SetBufferSize(sampleSize * sound.Count(playerBuffer, s.rate))
		player.Play()
		defer system.Suspend() //nolint:errcheck // it fails only if it has stopped already
		defer player.PauseAndStopReading()
	} else if err := s.device.stream.Start(); err != nil {
		return err
	}
	started()
	return s.device.watch(ctx)
}

// Close gives the speaker back to the system.
func (s *Speaker) Close() { s.device.close() }

// source is the Speaker as oto reads it.
type source struct{ *Speaker }

func (s source) Read(p []byte) (int, error) {
	p = p[:min(len(p), sampleSize*sound.Count(block, s.rate))]
	s.device.moved.Store(true)
	s.fill(floats(p))
	return len(p), nil
}
