package round

import (
	"strconv"
	"time"

	"wireface/bus/msg"
	"wireface/room/intent"
)

// The time limits. They free the floor; none of them ends the user's work.
const (
	turnLimit       = 90 * time.Second        // for a comment, the conclusion, or a sign of life from the lead
	permissionLimit = 30 * time.Second        // for the user to answer a request
	barePause       = 1500 * time.Millisecond // after a name or "wait", before it counts as said alone
	selectionLimit  = 20 * time.Second        // for the sentence after a bare name
	hearingLimit    = 65 * time.Second        // for an utterance to end, should the voice service never say so
)

// Machine is the state of one room under one host.
type Machine struct {
	epoch  string
	serial uint64 // the last number given to a round, turn or line

	members   []*member     // in join order
	departed  []intent.Face // still known by name, so that a question to one does not go astray
	names     *intent.Names
	preferred string
	gathered  bool // until then, a folder that looks free may not be

	turns     []*turn // not yet settled, oldest first
	round     *round
	lastRound string
	lastLate  string // the round of the last late result
	stoppedAt time.Time
	speaker   speaker
	ear       ear

	// These describe the Step in progress.
	now     time.Time
	wake    time.Time
	effects []any
}

// New returns an empty room. The epoch keeps its round and turn ids apart from other hosts'.
func New(epoch string) *Machine {
	return &Machine{epoch: epoch, names: intent.NewNames(nil)}
}

// Step applies one event, and returns what must be done about it.
func (m *Machine) Step(now time.Time, event any) []any {
	m.now, m.wake, m.effects = now, time.Time{}, nil
	switch e := event.(type) {
	case From:
		m.receive(e.Face, e.Msg)
	case StoppedAt:
		m.stoppedAt = time.Time(e)
	case Gathered:
		m.gather(e)
	case Leave:
		m.leave(e.Face)
	case Prefer:
		m.preferred = e.Lead
	case msg.Say:
		m.typed(e)
	case msg.Stop:
		m.stop()
	case msg.Hearing:
		m.ear.since = now
	case msg.Heard:
		m.heard(e)
	case msg.Spoken:
		m.spoken(e)
	case Errand:
		m.errand(e)
	case Announce:
		m.announce(e)
	case Retract:
		m.retract(e.Key)
	case Hold:
		m.speaker.held = e.On
	}
	m.listen()
	m.recallErrands()
	m.releaseFolders()
	m.advance()
	m.speak()
	return m.effects
}

// Deadline returns when the Machine next needs a Tick, or the zero time.
func (m *Machine) Deadline() time.Time { return m.wake }

// due reports whether a time has come. If it has not, the Machine will be woken for it.
func (m *Machine) due(at time.Time) bool {
	if !m.now.Before(at) {
		return true
	}
	if m.wake.IsZero() || at.Before(m.wake) {
		m.wake = at
	}
	return false
}

func (m *Machine) number() uint64 {
	m.serial++
	return m.serial
}

func (m *Machine) newID() string { return m.epoch + "-" + strconv.FormatUint(m.number(), 10) }

func (m *Machine) emit(effect any) { m.effects = append(m.effects, effect) }

func (m *Machine) tell(who *member, message any) { m.emit(To{Face: who.ID, Msg: message}) }

// record adds an event to the transcript, about a face unless who is nil.
func (m *Machine) record(who *member, e msg.Event) {
	if e.Time = m.now; who != nil {
		e.Face, e.Name = who.ID, who.Name
	}
	m.emit(e)
}
