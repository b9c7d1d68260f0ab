package face

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"strings"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/data"
)

// setup is how the agent is to run. It is read from the profile once, and then changes only through
// configure: so an agent gains nothing by editing the profile. The face's mu covers it.
type setup struct {
	backend   data.Backend
	provider  agents.Provider
	offer     agents.Offer
	state     data.State
	announced string // the last mode that showSetup knew the meaning of
	// live is the running agent, or nil. It is stale if it must be restarted to match the setup.
	live        agents.Agent
	stale       bool
	abortLaunch func()
}

// mode returns the mode in force. One that is not known to be safe is taken to stop the questions.
func (s *setup) mode() agents.Mode {
	if s.backend.SkipPermissions {
		return s.provider.Modes.Unattended()
	}
	if mode, ok := s.offer.Modes.Find(s.backend.PermissionMode); ok {
		return mode
	}
	return agents.Mode{ID: s.backend.PermissionMode, Freedom: agents.Unasked}
}

func (s *setup) describe() msg.Setup {
	mode := s.mode()
	return msg.Setup{
		Agent: s.backend.Type, Model: s.backend.Model, Mode: mode.ID,
		Unattended: mode.Freedom == agents.Unasked, ReadOnly: mode.Freedom == agents.ReadOnly, Unheld: s.offer.Unheld,
	}
}

// loadSetup takes the setup from the profile. If the agent was switched there, whatever was left as
// it was is treated as on any switch.
func (f *face) loadSetup() (err error) {
	f.backend = f.Profile.Backend
	if f.provider, err = f.Provider(f.backend.Type); err != nil {
		return fmt.Errorf("%s: backend.type: %w", f.Data.ProfilePath(f.ID), err)
	}
	f.offer = agents.Offer{Modes: f.provider.Modes}
	if !f.Transient {
		if f.state, err = f.Data.LoadState(f.ID); err != nil {
			return err
		}
	}
	if now, last := f.lastMode(), f.state.Mode; last.Agent != "" && last.Agent != now.Agent {
		if last.Settings == now.Settings {
			err = f.setAside(last.Agent)
		}
		if last.Name == now.Name && last.Skip == now.Skip {
			err = errors.Join(err, f.carryMode(last))
		}
	}
	if _, known := f.provider.Modes.Find(f.mode().ID); !known && !f.provider.MoreModes {
		return fmt.Errorf(`%s: backend.permission_mode: %s has no mode %q: "wireface provider ls" lists them`,
			f.Data.ProfilePath(f.ID), f.provider.Name, f.backend.PermissionMode)
	}
	f.showSetup()
	return err
}

// configure applies a change from the user, and returns what could be changed next.
func (f *face) configure(ctx context.Context, c msg.Configure) (msg.Options, error) {
	f.configuring.Lock()
	defer f.configuring.Unlock()
	var err error
	switch {
	case c.Mode != "" && (c.Agent != "" || c.Fresh):
		err = errors.New("change the mode on its own")
	case c.Mode != "":
		err = f.chooseMode(ctx, c)
	default:
		err = f.change(c)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	options := msg.Options{Setup: f.describe(), Models: f.offer.Models, Path: f.backend.Options.CLIPath, Args: f.backend.Options.CLIArgs}
	for _, m := range f.offer.Modes {
		options.Modes = append(options.Modes, msg.Mode{ID: m.ID, About: m.About, Freedom: m.Freedom.String(), Current: m.ID == options.Mode})
	}
	return options, err
}

// change switches the agent, its model or its conversation.
func (f *face) change(c msg.Configure) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.Agent != "" && c.Agent != f.backend.Type {
		provider, unknown := f.Provider(c.Agent)
		if unknown != nil {
			return unknown
		}
		err = f.switchTo(provider)
	}
	if c.Model != "" {
		if f.backend.Model = c.Model; strings.EqualFold(c.Model, "default") {
			f.backend.Model = ""
		}
		f.restart(false)
		err = errors.Join(err, f.save(data.Set("backend.model", f.backend.Model)))
	}
	if c.Fresh {
		f.restart(true)
		f.notes = nil
		f.state.SetConversation(f.backend.Type, f.folder, "")
		f.saveState()
		f.announce("This is a new conversation.")
	}
	f.showSetup()
	return err
}

func (f *face) switchTo(provider agents.Provider) error {
	last := f.lastMode()
	f.backend.Type, f.provider, f.offer, f.notes = provider.Name, provider, agents.Offer{Modes: provider.Modes}, nil
	f.restart(true)
	return errors.Join(f.setAside(last.Agent), f.carryMode(last))
}

// setAside files the model and options under the agent that they were for, and takes out the present one's.
func (f *face) setAside(from string) error {
	b, others := &f.backend, map[string]data.AgentSettings{}
	maps.Copy(others, b.Others)
	others[from] = b.AgentSettings
	b.AgentSettings, b.Others = others[b.Type], others
	return f.save(data.SwitchAgent(from, b.Type))
}

func (f *face) lastMode() data.LastMode {
	b := f.backend
	return data.LastMode{
		Settings: fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", b.AgentSettings))),
		Agent:    b.Type, Name: b.PermissionMode, Skip: b.SkipPermissions, ReadOnly: f.mode().Freedom == agents.ReadOnly,
	}
}

// showSetup tells the room of the setup, and notes its mode for the next run.
func (f *face) showSetup() {
	if mode, known := f.offer.Modes.Find(f.mode().ID); known && mode.ID != f.announced {
		if f.announced = mode.ID; mode.Freedom == agents.Unasked {
			f.announce("Permissions are skipped: in the mode " + mode.ID + ", the agent runs commands and changes files without asking you.")
		}
	}
	f.update(func(s *msg.Status) { s.Setup = f.describe() })
	if mode := f.lastMode(); mode != f.state.Mode {
		f.state.Mode = mode
		f.saveState()
	}
}

// restart has the agent started again with the present setup: now, which ends its turn, or after that turn.
func (f *face) restart(now bool) {
	if f.abortLaunch != nil {
		f.abortLaunch()
	}
	if f.stale = true; now {
		f.stopTurn()
		f.withdraw(func(*request) bool { return true })
	}
	f.nudge()
}

func (f *face) save(edits ...data.Edit) error {
	if f.Transient {
		return nil
	}
	if err := f.Data.EditProfile(f.ID, edits...); err != nil {
		return fmt.Errorf("the change holds for this run, but was not saved: %w", err)
	}
	return nil
}

func (f *face) saveState() {
	if !f.Transient {
		if err := f.Data.SaveState(f.ID, f.state); err != nil {
			f.announce("This conversation may not be resumed after a restart: " + err.Error())
		}
	}
}
