package face

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"wireface/agents"
	"wireface/bus/msg"
)

// However fast an agent writes, the room gets text at most this often, and tools at most at this rate.
const (
	textEvery      = 5 * time.Millisecond
	toolsPerSecond = 20
	toolBurst      = 200
)

// turn is a prompt that the face has taken on. The methods here need the face's mu, except emit.
type turn struct {
	msg.Prompt
	cancel  context.CancelFunc // set once it has started
	result  *msg.Done
	stopped bool        // it was interrupted
	denial  *msg.Answer // the last answer to its requests, if that was a denial
	usage   msg.Usage

	reply    reply
	sent     int // bytes of the reply that the room has been sent
	ending   int // bytes of it before the last tool
	sentAt   time.Time
	flushing bool // a timer will send the rest
	tools    *rate.Limiter
	life     rate.Sometimes
}

func (f *face) queue(p msg.Prompt) {
	f.turns = append(f.turns, &turn{
		Prompt: p, tools: rate.NewLimiter(toolsPerSecond, toolBurst), life: rate.Sometimes{Interval: time.Second},
	})
	f.nudge()
}

func (f *face) release(id string) {
	for _, t := range f.turns {
		t.Held = t.Held && t.Turn != id
	}
	f.nudge()
}

// drop forgets turns, and interrupts the one that is running.
func (f *face) drop(match func(*turn) bool) {
	f.turns = slices.DeleteFunc(f.turns, func(t *turn) bool {
		if !match(t) {
			return false
		}
		if t == f.running {
			f.stopTurn()
		}
		return true
	})
	f.nudge()
}

// stopTurn interrupts the running turn, if there is one. Its requests close at once, so that no answer
// can slip in while the agent winds down.
func (f *face) stopTurn() {
	if t := f.running; t != nil {
		t.stopped = true
		t.cancel()
		f.withdraw(func(r *request) bool { return r.turn == t })
	}
}

func (f *face) nudge() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// current returns the oldest turn that has not finished, or nil.
func (f *face) current() *turn {
	if i := slices.IndexFunc(f.turns, func(t *turn) bool { return t.result == nil }); i >= 0 {
		return f.turns[i]
	}
	return nil
}

// emit passes a piece of the agent's output to the room.
func (f *face) emit(t *turn, e agents.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if e.Text != "" || e.Tool != "" {
		f.setHealth("")
	}
	t.reply.write(e.Text)
	switch wait := textEvery - time.Since(t.sentAt); {
	case e.Tool != "" && t.tools.Allow():
		f.flush(t)
		t.ending = t.sent
		f.send(msg.Activity{Turn: t.Turn, Tool: shorten(e.Tool, maxName), Detail: shorten(e.Detail, maxLine)})
	case t.sent == len(t.reply.head):
		f.showLife(t)
	case wait <= 0:
		f.flush(t)
	case !t.flushing:
		t.flushing = true
		time.AfterFunc(wait, func() {
			f.mu.Lock()
			defer f.mu.Unlock()
			t.flushing = false
			f.flush(t)
		})
	}
}

func (f *face) showLife(t *turn) { t.life.Do(func() { f.send(msg.Activity{Turn: t.Turn}) }) }

func (f *face) flush(t *turn) {
	if t.sent < len(t.reply.head) && t.result == nil {
		f.send(msg.Text{Turn: t.Turn, Offset: t.sent, Text: string(t.reply.head[t.sent:])})
		t.sent, t.sentAt = len(t.reply.head), time.Now()
	}
}

// finish keeps a turn's result until the room settles it.
func (f *face) finish(t *turn, failure string) {
	if t.denial != nil && failure == "" && len(t.reply.head) == 0 && t.Role == msg.Lead {
		// Some agents end their turn at a denial. That is not a pass.
		text := "It stopped at the denial."
		if t.stopped = true; t.denial.Message != "" {
			text += " Your message goes with your next question."
		}
		f.announce(text)
	}
	t.result = &msg.Done{Turn: t.Turn, Text: t.reply.String(), Ending: t.ending, Stopped: t.stopped}
	if !t.stopped {
		t.result.Error = shorten(failure, maxLine)
	}
	t.reply, f.running = reply{}, nil
	f.spend(t.Round, t.usage)
	if slices.Contains(f.turns, t) {
		f.send(*t.result)
	}
}
