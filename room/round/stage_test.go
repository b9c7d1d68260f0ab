package round_test

import (
	"slices"
	"strings"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
	"wireface/room/round"
)

// stage plays everything around the Machine: the clock, the faces and the speaker.
type stage struct {
	rules   *round.Machine
	now     time.Time
	faces   map[string]*actor
	playing *msg.Line
	// see is told of each effect, before the stage acts on it.
	see func(event, effect any)
}

// actor keeps turns as a face does.
type actor struct {
	hello      msg.Hello
	turns      []*job
	lastPrompt string
}

type job struct {
	msg.Prompt
	text   string
	ending int
	done   *msg.Done
}

func newStage(see func(event, effect any)) *stage {
	s := &stage{rules: round.New("a"), now: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC), faces: map[string]*actor{}, see: see}
	s.step(round.Gathered{})
	return s
}

func (s *stage) step(event any) {
	for _, effect := range s.rules.Step(s.now, event) {
		s.see(event, effect)
		switch e := effect.(type) {
		case msg.Speak:
			s.playing = &e.Line
		case msg.Hush:
			s.playing = nil
		case round.To:
			if face := s.faces[e.Face]; face != nil {
				face.receive(e.Msg)
			}
		}
	}
}

func (a *actor) receive(message any) {
	drop := func(id string) { a.turns = slices.DeleteFunc(a.turns, func(j *job) bool { return j.Turn == id }) }
	switch m := message.(type) {
	case msg.Prompt:
		a.turns, a.lastPrompt = append(a.turns, &job{Prompt: m}), m.Text
	case msg.Release:
		for _, j := range a.turns {
			j.Held = j.Held && j.Turn != m.Turn
		}
	case msg.Cancel:
		drop(m.Turn)
	case msg.Settle:
		drop(m.Turn)
	case msg.Stop:
		a.turns = nil
	}
}

// running returns the turn that a face's agent is on, or nil.
func (s *stage) running(id string) *job {
	if face := s.faces[id]; face != nil {
		if i := slices.IndexFunc(face.turns, func(j *job) bool { return j.done == nil }); i >= 0 && !face.turns[i].Held {
			return face.turns[i]
		}
	}
	return nil
}

func (s *stage) from(id string, message any) { s.step(round.From{Face: id, Msg: message}) }

func (s *stage) join(id, folder string) {
	name := strings.ToUpper(id[:1]) + strings.Replace(id[1:], "pencode", "penCode", 1)
	s.faces[id] = &actor{hello: msg.Hello{Name: name, Folder: folder}}
	s.greet(id)
}

func (s *stage) greet(id string) {
	face := s.faces[id]
	hello, turns := face.hello, slices.Clone(face.turns)
	for _, j := range turns {
		hello.Turns = append(hello.Turns, j.Prompt)
	}
	s.from(id, hello)
	for _, j := range turns {
		if j.done != nil {
			s.from(id, *j.done)
		}
	}
}

func (s *stage) leave(id string) {
	name := s.faces[id].hello.Name
	delete(s.faces, id)
	s.step(round.Leave{Face: intent.Face{ID: id, Name: name}})
}

// changeHost starts a new Machine, to which the faces announce themselves.
func (s *stage) changeHost(epoch string, gathered round.Gathered) {
	members := s.rules.Roster().Members
	s.rules, s.playing = round.New(epoch), nil
	for _, m := range members {
		if s.faces[m.Face] != nil {
			s.greet(m.Face)
		}
	}
	s.step(gathered)
}

func (s *stage) write(id, text string) {
	j := s.running(id)
	offset := len(j.text)
	j.text += text
	s.from(id, msg.Text{Turn: j.Turn, Offset: offset, Text: text})
}

func (s *stage) run(id, command string) {
	j := s.running(id)
	j.ending = len(j.text)
	s.from(id, msg.Activity{Turn: j.Turn, Tool: "Bash", Detail: command})
}

func (s *stage) finish(id, failure string) {
	j := s.running(id)
	j.done = &msg.Done{Turn: j.Turn, Text: j.text, Ending: j.ending, Error: failure}
	s.from(id, *j.done)
}

func (s *stage) stopAtFace(id string) {
	j := s.running(id)
	j.done = &msg.Done{Turn: j.Turn, Text: j.text, Stopped: true}
	s.from(id, *j.done)
}

func (s *stage) endSentence() {
	line := s.playing
	s.playing = nil
	s.step(msg.Spoken{ID: line.ID})
}

// wait lets time pass, and ticks only when the Machine has asked for it.
func (s *stage) wait(d time.Duration) {
	end := s.now.Add(d)
	for at := s.rules.Deadline(); !at.IsZero() && !at.After(end); at = s.rules.Deadline() {
		s.now = at
		s.step(round.Tick{})
	}
	s.now = end
}
