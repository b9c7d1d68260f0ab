package face

import (
	"wireface/agents"
	"wireface/bus/msg"
)

// notice shows the user a sentence.
func (f *face) notice(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.announce(text)
}

// announce is notice for a caller that holds mu.
func (f *face) announce(text string) {
	if text = shorten(text, maxLine); f.welcomed {
		f.send(msg.Notice{Text: text})
	} else {
		f.notices = append(f.notices, text)
	}
}

// update changes the face's status, and tells the room if that is news. It needs mu.
func (f *face) update(change func(*msg.Status)) {
	before := f.hello.Status
	if change(&f.hello.Status); f.hello.Status != before {
		f.send(f.hello.Status)
	}
}

// setHealth needs mu.
func (f *face) setHealth(failure string) {
	f.update(func(s *msg.Status) { s.Starting, s.Failure = false, failure })
}

// spent implements agents.Config.Spent. A turn's usage is reported once, at its end.
func (f *face) spent(u agents.Usage) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.running != nil {
		f.running.usage = f.running.usage.Plus(msg.Usage(u))
	} else {
		f.spend("", msg.Usage(u))
	}
}

// spend needs mu.
func (f *face) spend(round string, u msg.Usage) {
	if u != (msg.Usage{}) {
		f.update(func(s *msg.Status) { s.Usage = s.Usage.Plus(u) })
		f.send(msg.Spend{Round: round, Usage: u})
	}
}
