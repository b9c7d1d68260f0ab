package face

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/data"
)

// modeLimit is how long a running agent may take to change its mode, before it is restarted instead.
const modeLimit = 3 * time.Second

// carryMode chooses the mode after a switch of agent, by meaning: read-only stays, all else is reset.
func (f *face) carryMode(last data.LastMode) error {
	mode := f.provider.Modes[0]
	if last.ReadOnly {
		mode = f.provider.Modes.Within(agents.ReadOnly)
	}
	f.announce(fmt.Sprintf("The agent is now %s, in the mode %s: %s.", f.provider.Name, mode.ID, mode.About))
	return f.storeMode(mode)
}

func (f *face) chooseMode(ctx context.Context, c msg.Configure) error {
	f.mu.Lock()
	modes, old, live, stale := f.offer.Modes, f.mode(), f.live, f.stale
	f.mu.Unlock()
	mode, ok := modes.Find(c.Mode)
	switch {
	case !ok:
		return fmt.Errorf(`there is no mode %.60q: "wireface agent mode %s --list" shows them`, c.Mode, f.ID)
	case mode.ID == old.ID:
		return nil
	case c.AskedBy != "":
		return f.askForMode(ctx, c, mode)
	case mode.Freedom == agents.Unasked && !c.Confirmed:
		return fmt.Errorf("the mode %s stops the questions, so it must be confirmed", mode.ID)
	}
	// Only a restart ends the children, which took after the looser mode.
	looser, err := mode.Freedom > old.Freedom, agents.ErrRestart
	if live != nil && !stale && (looser || !c.HasChildren) {
		ctx, cancel := context.WithTimeout(ctx, modeLimit)
		defer cancel()
		err = live.SetMode(ctx, mode.ID)
	}
	if failure, refused := errors.AsType[*agents.Failure](err); refused && failure.Cause == agents.Other && mode.Freedom >= old.Freedom {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil || f.live != live {
		f.restart(!looser) // no other mode can wait for the end of a turn that is running in this one
	} else {
		f.offer = live.Offer()
	}
	return f.storeMode(mode)
}

// askForMode puts another agent's wish for a mode to the user, and applies it if they allow it.
func (f *face) askForMode(ctx context.Context, c msg.Configure, mode agents.Mode) error {
	input, err := json.Marshal(map[string]string{"mode": mode.ID, "means": mode.About, "folder": f.folder, "asked_by": c.AskedBy})
	if err != nil {
		return err
	}
	r, err := f.open(agents.Request{Tool: "mode", Action: "run in the mode " + mode.ID + ", as " + c.AskedBy + " asked", Input: input})
	if err != nil {
		return err
	}
	go func() {
		if decision, _ := f.await(ctx, r); decision.Allow {
			if _, err := f.configure(ctx, msg.Configure{Mode: mode.ID, Confirmed: true}); err != nil {
				f.notice(err.Error())
			}
		}
	}()
	return nil
}

// modeChanged implements agents.Config.ModeChanged.
func (f *face) modeChanged(id string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch mode, known := f.offer.Modes.Find(id); {
	case f.stale && (f.running == nil || f.running.stopped), mode.ID == f.mode().ID:
	case !known || mode.Freedom == agents.Unasked && f.mode().Freedom != agents.Unasked:
		f.announce("The agent went into the mode " + id + " by itself, so it is restarted in " + f.mode().ID + ".")
		f.restart(true)
	default:
		if err := f.storeMode(mode); err != nil {
			f.announce(err.Error())
		}
	}
}

func (f *face) storeMode(mode agents.Mode) error {
	b := &f.backend
	b.PermissionMode, b.SkipPermissions = mode.ID, mode.ID == f.provider.Modes.Unattended().ID
	if b.SkipPermissions || mode.ID == f.provider.Modes[0].ID {
		b.PermissionMode = agents.DefaultMode
	}
	f.showSetup()
	return f.save(data.Set("backend.permission_mode", b.PermissionMode), data.Set("backend.skip_permissions", b.SkipPermissions))
}
