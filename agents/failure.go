package agents

// Cause sorts failures by what the user can do about them.
type Cause int

// The causes. All but Other last until something changes, so a round does not wait for such an agent.
const (
	Other Cause = iota
	Missing
	SignedOut
	RateLimited
	Crashed
)

// Failure is why an agent could not start or finish a turn.
type Failure struct {
	Cause Cause
	// Reason is a short sentence for the user, with the fix where there is one.
	Reason string
}

func (f *Failure) Error() string { return f.Reason }
