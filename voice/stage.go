package voice

import (
	"context"

	"golang.org/x/sync/errgroup"

	"wireface/bus/msg"
	"wireface/voice/devices"
	"wireface/voice/speaking"
)

// stage is one spell of having a speaker. Lines wait until it is open, and fail once it has.
type stage struct {
	ctx  context.Context
	fail context.CancelFunc
	open chan struct{}
}

// newStage makes a stage that ends with ctx, and puts it in the place of one that has ended.
func (m *mouth) newStage(ctx context.Context) *stage {
	s := &stage{open: make(chan struct{})}
	s.ctx, s.fail = context.WithCancel(ctx)
	if old := m.stage.Load(); old == nil || old.ctx.Err() != nil {
		m.stage.CompareAndSwap(old, s)
	}
	return s
}

// cast starts the speaker when the first face needs it, and stops it after the last.
func (m *mouth) cast(ctx context.Context, faces []msg.Speaker) {
	var voiced []string
	for _, f := range faces {
		if !f.Mute {
			voiced = append(voiced, f.Face)
		}
	}
	m.recast(voiced)
	select {
	case m.joined <- struct{}{}:
	default:
	}
	if m.wanted == (len(voiced) > 0) {
		return
	}
	m.keeper.stop()
	m.stage.Load().fail()
	if m.wanted = !m.wanted; !m.wanted {
		m.speaker(ctx, msg.Off, "")
		return
	}
	m.speaker(ctx, msg.Starting, "")
	first := m.newStage(ctx)
	m.keeper.replace(ctx, func(ctx context.Context) { m.keepSpeaking(ctx, first) })
}

// keepSpeaking runs the speaker. Lines wait for its first start; after a failure they fail at once,
// until it works again.
func (m *mouth) keepSpeaking(ctx context.Context, s *stage) {
	const note = "The speaker cannot be used (%v): connect one, or read the captions in the panel."
	m.yield(ctx)
	m.keep(ctx, m.speaker, note, func(set part) error {
		defer func() { s.fail() }()
		device, err := devices.OpenSpeaker(speaking.Rate, m.player.Fill)
		if err != nil {
			return err
		}
		defer device.Close()
		if err := m.loadAll(ctx, func() { set(ctx, msg.Downloading, "") }); err != nil || ctx.Err() != nil {
			return err
		}
		if s.ctx.Err() != nil {
			s = m.newStage(ctx)
		}
		group, ctx := errgroup.WithContext(ctx)
		context.AfterFunc(ctx, s.fail)
		group.Go(func() error { return device.Run(ctx, func() { close(s.open) }) })
		group.Go(func() error {
			for news := s.open; ; news = m.joined {
				select {
				case <-news:
				case <-ctx.Done():
					return nil
				}
				if err := m.loadAll(ctx, func() { set(ctx, msg.Downloading, "") }); err != nil {
					return err
				}
				set(ctx, msg.Ready, "")
			}
		})
		return group.Wait()
	})
}
