package agents

import (
	"errors"
	"slices"
)

// Freedom is what a mode means, whatever its provider calls it. Each is looser than the one before.
type Freedom int

// The degrees of freedom.
const (
	// ReadOnly changes nothing, or nothing without asking.
	ReadOnly Freedom = iota
	// Asks before commands and edits.
	Asks
	// Edits its working folder unasked, and asks for the rest.
	Edits
	// Unasked puts no questions to the user, or leaves them to a model or to settings that we cannot see.
	Unasked
)

func (f Freedom) String() string { return [...]string{"read-only", "asks", "edits", "unasked"}[f] }

// Mode decides which actions run without asking.
type Mode struct {
	// ID is the value of backend.permission_mode, and About a phrase for the user.
	ID, About string
	Freedom   Freedom
}

// DefaultMode names a provider's first mode, whatever its own ID is.
const DefaultMode = "default"

// Modes are a provider's modes: its default first, and its unattended one last.
type Modes []Mode

// Find returns the mode with this ID. "" and DefaultMode name the first.
func (m Modes) Find(id string) (Mode, bool) {
	if id == "" || id == DefaultMode {
		return m[0], true
	}
	if i := slices.IndexFunc(m, func(mode Mode) bool { return mode.ID == id }); i >= 0 {
		return m[i], true
	}
	return Mode{}, false
}

// Unattended returns the mode that "skip all permissions" means.
func (m Modes) Unattended() Mode { return m[len(m)-1] }

// Within returns the default mode if that is no looser than limit, and else the loosest that is.
// Every provider has a read-only mode.
func (m Modes) Within(limit Freedom) Mode {
	if m[0].Freedom <= limit {
		return m[0]
	}
	allowed := slices.DeleteFunc(slices.Clone(m), func(mode Mode) bool { return mode.Freedom > limit })
	return slices.MaxFunc(allowed, func(a, b Mode) int { return int(a.Freedom - b.Freedom) })
}

// Provider is a kind of agent.
type Provider struct {
	// Name is its backend.type. Title is the name that its face gets, or "" if it has none.
	Name, Title string
	// Modes are those known before it runs. With MoreModes, a running agent may offer others.
	Modes     Modes
	MoreModes bool
	Start     Start
}

// Offer is what a running agent says of itself.
type Offer struct {
	// Modes are the provider's, with any that the agent reports.
	Modes Modes
	// Models are the names that the agent itself lists for backend.model.
	Models []string
	// Unheld is true if, in its present mode, it may change files in a read-only turn all the same.
	Unheld bool
}

// ErrRestart is SetMode's answer when the mode can be had only by starting the agent again.
var ErrRestart = errors.New("the agent must be restarted for that mode")

// Usage is what a model call cost, as far as the agent reports it.
type Usage struct {
	// Input counts cached tokens too.
	Input, Output int64
	// Cost is in US dollars.
	Cost float64
}
