package voice

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"wireface/bus/msg"
	"wireface/voice/speaking"
)

const (
	// linger is how long the right to speak is kept after a line, so that a reply is not cut in two.
	linger = 300 * time.Millisecond
	// patience is how long a line waits for another room to fall silent.
	patience     = 2 * time.Minute
	mostPrepared = 8
)

var errNoSpeaker = errors.New("there is no speaker")

// mouth keeps the speaker open while any face has a voice, and plays the room's lines.
type mouth struct {
	*troupe
	player *speaking.Player
	// joined tells the keeper that there may be a new voice to load.
	joined chan struct{}

	// These belong to the service's loop.
	wanted          bool
	keeper, reciter worker
	prepared        []rendition

	stage atomic.Pointer[stage]
}

// rendition is a line that is being synthesised. If that fails, or the speaker does, ctx ends.
type rendition struct {
	msg.Line
	ctx     context.Context
	cancel  context.CancelFunc
	clauses chan []float32
	open    <-chan struct{}
}

func newMouth(s *service, dir string) *mouth {
	m := &mouth{troupe: newTroupe(s, dir), player: speaking.NewPlayer(s.playback), joined: make(chan struct{}, 1)}
	m.newStage(context.Background()).fail()
	return m
}

// render starts to synthesise a line, as soon as the speaker works.
func (m *mouth) render(line msg.Line) rendition {
	stage := m.stage.Load()
	r := rendition{Line: line, clauses: make(chan []float32, 2), open: stage.open}
	r.ctx, r.cancel = context.WithCancel(stage.ctx)
	go func() {
		select {
		case <-r.open:
		case <-r.ctx.Done():
			return
		}
		voice, pitch, err := m.voice(r.ctx, line.Face, func() {})
		if err != nil {
			r.cancel()
			return
		}
		speaking.Render(voice, pitch, line.Text, func(samples []float32) bool {
			select {
			case r.clauses <- samples:
			case <-r.ctx.Done():
			}
			return r.ctx.Err() == nil
		})
		close(r.clauses)
	}()
	return r
}

func (m *mouth) find(line msg.Line) int {
	return slices.IndexFunc(m.prepared, func(r rendition) bool { return r.Face == line.Face && r.Text == line.Text && r.ctx.Err() == nil })
}

func (m *mouth) prepare(line msg.Line) {
	if m.find(line) >= 0 {
		return
	}
	if len(m.prepared) == mostPrepared {
		m.prepared[0].cancel()
		m.prepared = m.prepared[1:]
	}
	m.prepared = append(m.prepared, m.render(line))
}

func (m *mouth) speak(ctx context.Context, line msg.Line) {
	var r rendition
	if i := m.find(line); i >= 0 {
		r = m.prepared[i]
		m.prepared = slices.Delete(m.prepared, i, i+1)
	} else {
		r = m.render(line)
	}
	m.reciter.replace(ctx, func(ctx context.Context) {
		defer r.cancel()
		context.AfterFunc(ctx, r.cancel)
		if err := m.play(r); ctx.Err() == nil {
			m.send(msg.Spoken{ID: line.ID, Failed: err != nil})
		}
		m.release(ctx)
	})
}

func (m *mouth) play(r rendition) error {
	select {
	case <-r.open:
	case <-r.ctx.Done():
		return errNoSpeaker
	}
	waiting, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	if err := m.floor.Take(waiting); err != nil {
		return err
	}
	return m.player.Play(r.ctx, r.Line, r.clauses)
}

func (m *mouth) hush(ctx context.Context) {
	for _, r := range m.prepared {
		r.cancel()
	}
	m.prepared = nil
	m.reciter.replace(ctx, m.release)
}

// release lets other rooms speak, unless the next line comes first and ends ctx.
func (m *mouth) release(ctx context.Context) {
	if sleep(ctx, linger); ctx.Err() != nil {
		return
	}
	if err := m.floor.Release(); err != nil {
		m.log.Warn("other rooms cannot speak", "error", err)
	}
}
