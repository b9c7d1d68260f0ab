package voice

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"wireface/bus/msg"
)

// status keeps the room informed. Its methods are safe for concurrent use.
type status struct {
	send func(any)
	log  *slog.Logger

	mu  sync.Mutex
	now msg.VoiceStatus
	// downloads holds the bytes present and wanted of each model in the current run of downloads.
	downloads map[string][2]int64
}

func newStatus(send func(any), log *slog.Logger) *status {
	return &status{send: send, log: log, now: msg.VoiceStatus{Microphone: msg.Off, Speaker: msg.Off}, downloads: map[string][2]int64{}}
}

func (s *status) announce() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.send(s.now)
}

// yield waits while the microphone is starting, so that it has the processor. It gives up on one that is stuck.
func (s *status) yield(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for ; ctx.Err() == nil; sleep(ctx, 10*time.Millisecond) {
		s.mu.Lock()
		starting := s.now.Microphone == msg.Starting
		s.mu.Unlock()
		if !starting {
			return
		}
	}
}

// change applies an edit, unless it comes from work whose ctx has ended.
func (s *status) change(ctx context.Context, edit func(*msg.VoiceStatus)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	before := s.now
	edit(&s.now)
	if s.now.Microphone != msg.Downloading && s.now.Speaker != msg.Downloading {
		s.now.Download = 0
		clear(s.downloads)
	}
	if s.now == before {
		return
	}
	s.send(s.now)
	if before.Download = s.now.Download; s.now != before {
		s.log.Info("voice status", "status", s.now)
	}
}

// part sets the state of the microphone or of the speaker.
type part func(ctx context.Context, state msg.Part, note string)

func (s *status) microphone(ctx context.Context, state msg.Part, note string) {
	s.change(ctx, func(v *msg.VoiceStatus) { v.Microphone, v.MicrophoneNote = state, note })
}

func (s *status) speaker(ctx context.Context, state msg.Part, note string) {
	s.change(ctx, func(v *msg.VoiceStatus) { v.Speaker, v.SpeakerNote = state, note })
}

func (s *status) downloaded(ctx context.Context, model string, done, size int64) {
	s.change(ctx, func(v *msg.VoiceStatus) {
		s.downloads[model] = [2]int64{done, size}
		var present, wanted int64
		for _, d := range s.downloads {
			present, wanted = present+d[0], wanted+d[1]
		}
		v.Download = int(100 * present / max(wanted, 1))
	})
}
