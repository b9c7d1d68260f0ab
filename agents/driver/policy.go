package driver

import (
	"context"
	"strings"

	"wireface/agents"
)

// Modes that the Driver provides by itself, for agents that have none of the kind. Both rely on the
// agent asking.
var (
	AutoAccept = agents.Mode{ID: "auto-accept", About: "Wireface allows every request unasked", Freedom: agents.Unasked}
	DeclineAll = agents.Mode{ID: "read-only", About: "Wireface declines every request that could change something", Freedom: agents.ReadOnly}
)

// ReadOnlyReason tells the model why an action was declined in a read-only turn.
const ReadOnlyReason = "This turn is read-only, so Wireface declined your request. Change nothing; answer from what you can read."

// maxGrants is how many actions can be always allowed at once.
const maxGrants = 1024

// policy is what settles a request without the user.
type policy struct {
	mode agents.Mode
	// readOnly is the latest turn's flag. It holds between turns too, for work left in the background.
	readOnly bool
	// grants are the actions that the user has always allowed. They are kept here and not by the agent,
	// so that no settings file is written, and a read-only turn still sees every request.
	grants map[string]bool
}

// FindMode looks a permission mode up among an agent's.
func (c CLI) FindMode(modes agents.Modes, id string) (agents.Mode, error) {
	mode, ok := modes.Find(id)
	if !ok {
		var ids []string
		for _, m := range modes {
			ids = append(ids, m.ID)
		}
		return mode, Failf(agents.Other, "%s cannot run in the mode %q. Set backend.permission_mode to %s.", c.Title, id, strings.Join(ids, " or "))
	}
	return mode, nil
}

// UseMode records the mode that the agent is now in.
func (d *Driver) UseMode(mode agents.Mode) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.policy.mode = mode
}

// ChangedMode is UseMode for a mode that the user chose in an answer.
func (d *Driver) ChangedMode(mode agents.Mode) {
	d.UseMode(mode)
	if d.Config.ModeChanged != nil {
		d.Config.ModeChanged(mode.ID)
	}
}

// Mode returns the mode that the agent is in.
func (d *Driver) Mode() agents.Mode {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.policy.mode
}

// ReadOnly reports whether the agent must change nothing now.
func (d *Driver) ReadOnly() bool {
	d.mu.Lock()
	readOnly, between := d.policy.readOnly || d.policy.mode == DeclineAll, d.turn == nil
	d.mu.Unlock()
	return readOnly || between && d.Config.Displaced != nil && d.Config.Displaced()
}

// SetMode implements agents.Agent for an adapter that has no better way.
func (d *Driver) SetMode(context.Context, string) error { return agents.ErrRestart }

// settle answers a request that is not for the user to answer.
func (d *Driver) settle(r Request) (answer Answer, settled bool) {
	if r.Question {
		return Answer{}, false
	}
	if d.ReadOnly() && !r.Reads {
		return Answer{Reason: ReadOnlyReason}, true
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	granted := !r.Once && d.policy.grants[r.grant()] && d.policy.mode.Freedom != agents.ReadOnly
	return Answer{Allow: true}, granted || d.policy.mode == AutoAccept
}

func (r Request) grant() string { return r.Tool + "\x00" + r.Action + "\x00" + r.Scope }

// always says what "always" would cover, or "" if it is not on offer.
func (d *Driver) always(r Request) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if r.Once || r.Question || d.policy.mode.Freedom == agents.ReadOnly || len(d.policy.grants) >= maxGrants {
		return ""
	}
	return "requests to " + r.Action
}

func (d *Driver) grant(r Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.policy.grants[r.grant()] = true
}
