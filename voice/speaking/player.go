package speaking

import (
	"context"
	"sync"
	"time"

	"wireface/bus/msg"
	"wireface/voice/echo"
	"wireface/voice/sound"
)

const (
	// The silences between two sentences of one face, and between two faces.
	sentenceGap, faceGap = 220 * time.Millisecond, 280 * time.Millisecond
	// A duck lowers the voice to duckGain for duckTime. The gain moves by gainStep a sample.
	duckGain, duckTime, gainStep = 0.2, 1200 * time.Millisecond, 50.0 / Rate
)

// Player feeds a device with one line at a time, and with silence in between. It records what it
// plays. Its methods are safe for concurrent use.
type Player struct {
	record *echo.Playback

	mu sync.Mutex
	// take is the line being played, or nil; queue is its sound that the device has yet to ask for.
	take  *take
	queue []float32
	takes uint64
	// face was the last to sound, and silence the number of samples since.
	face    string
	silence int
	// ducked is the number of samples for which the voice stays low.
	ducked int
	gain   float32
}

type take struct {
	msg.Line
	started bool
	drained chan struct{}
}

// NewPlayer returns a silent Player.
func NewPlayer(record *echo.Playback) *Player { return &Player{record: record, gain: 1, silence: Rate} }

// Play plays a line whose sound arrives on clauses, and returns when its end has been heard. If ctx
// ends first, the sound stops at once. Calls must not overlap.
func (p *Player) Play(ctx context.Context, line msg.Line, clauses <-chan []float32) error {
	t := &take{Line: line, drained: make(chan struct{}, 1)}
	p.set(t)
	defer p.set(nil)
	var heard <-chan time.Time
	for {
		select {
		case samples, more := <-p.unlessFull(clauses):
			if !more {
				clauses = nil
			}
			p.mu.Lock()
			p.queue = append(p.queue, samples...)
			p.mu.Unlock()
		case <-t.drained:
		case <-heard:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if clauses == nil && heard == nil && p.queued() == 0 {
			heard = time.After(echo.Latency)
		}
	}
}

// unlessFull keeps the synthesis of a long text from running far ahead of the device.
func (p *Player) unlessFull(clauses <-chan []float32) <-chan []float32 {
	if p.queued() > 30*Rate {
		return nil
	}
	return clauses
}

func (p *Player) queued() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.queue)
}

func (p *Player) set(t *take) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.take, p.queue = t, nil
	p.takes++
}

// Duck lowers the voice for a moment.
func (p *Player) Duck() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ducked = sound.Count(duckTime, Rate)
}

// Fill gives the device its next samples.
func (p *Player) Fill(out []float32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(out)
	p.ducked = max(0, p.ducked-len(out))
	t := p.take
	if len(p.queue) == 0 || !t.started && p.silence < p.gap(t.Face) {
		p.silence = min(p.silence+len(out), Rate)
		return
	}
	n, target := copy(out, p.queue), float32(1)
	if p.ducked > 0 {
		target = duckGain
	}
	for i := range out[:n] {
		p.gain += max(-gainStep, min(gainStep, target-p.gain))
		out[i] *= p.gain
	}
	p.record.Played(p.takes, t.Text, time.Now(), sound.Duration(n, Rate), sound.Level(out))
	t.started, p.face, p.silence = true, t.Face, len(out)-n
	if p.queue = p.queue[n:]; len(p.queue) == 0 {
		select {
		case t.drained <- struct{}{}:
		default:
		}
	}
}

func (p *Player) gap(next string) int {
	if next == p.face {
		return sound.Count(sentenceGap, Rate)
	}
	return sound.Count(faceGap, Rate)
}
