package claude

import (
	"context"
	"strings"

	"wireface/agents"
	"wireface/agents/driver"
)

var (
	asking      = agents.Mode{ID: "default", About: "asks before commands and edits", Freedom: agents.Asks}
	planning    = agents.Mode{ID: "plan", About: "reads and plans, and changes nothing unasked", Freedom: agents.ReadOnly}
	acceptEdits = agents.Mode{ID: "acceptEdits", About: "edits its folder, and asks before other commands", Freedom: agents.Edits}
	auto        = agents.Mode{ID: "auto", About: "Claude's own safety check decides instead of you", Freedom: agents.Unasked}
	bypass      = agents.Mode{ID: "bypassPermissions", About: "runs any command and changes any file unasked", Freedom: agents.Unasked}

	modes = agents.Modes{asking, planning, acceptEdits, auto, bypass}
)

func modeArgs(mode agents.Mode) []string {
	// Left alone, plan mode lets auto mode's safety check allow commands.
	args := []string{`--settings={"useAutoModeDuringPlan":false}`}
	if mode == bypass {
		return append(args, "--dangerously-skip-permissions")
	}
	return append(args, "--permission-mode="+mode.ID)
}

// checkMode tells why Claude did not start in its mode, given the one it reports or the way it failed.
func (a *agent) checkMode(reported string, err error) error {
	const fix = "Choose another mode, or turn backend.skip_permissions off."
	switch mode := a.Mode(); {
	case err != nil && strings.Contains(a.Stderr(), "cannot be used with root"):
		return driver.Failf(agents.Other, "Claude does not skip permissions as root. Run Wireface as an ordinary user, or turn backend.skip_permissions off.")
	case err == nil && reported != "" && reported != mode.ID:
		return driver.Failf(agents.Other, "Claude's settings or model rule out the mode %s. %s", mode.ID, fix)
	}
	return err
}

// SetMode implements agents.Agent.
func (a *agent) SetMode(ctx context.Context, id string) error {
	mode, err := CLI.FindMode(modes, id)
	if err != nil {
		return err
	}
	// Only a process that was launched for it skips permissions, and it goes on doing so in plan mode.
	if (mode == bypass) != (a.Mode() == bypass) {
		return agents.ErrRestart
	}
	if _, err := a.control(ctx, object{"subtype": "set_permission_mode", "mode": mode.ID}); err != nil {
		return err
	}
	a.UseMode(mode)
	return nil
}

// Offer implements agents.Agent.
func (a *agent) Offer() agents.Offer {
	return agents.Offer{Modes: modes, Models: a.models, Unheld: a.unheld}
}
