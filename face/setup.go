package face

import (
	"context"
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
	backend  data.Backend
	provider agents.Provider
	offer    agents.Offer
	state    data.State
	// live is the running agent, or nil. It is stale if it must be restarted to match the setup.
	live  agents.Agent
	stale bool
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

// loadSetup takes the setup from the profile. If the agent was switched there and the mode was left as
// it was, the mode carries over as on any switch.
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
	b, last := f.backend, f.state.Mode
	if last.Agent != "" && last.Agent != b.Type && last.Name == b.PermissionMode && last.Skip == b.SkipPermissions {
		return f.carryMode(last)
	}
	if b.SkipPermissions {
		f.announce("Permissions are skipped: the agent can run any command and change any file.")
	}
	f.showSetup()
	return nil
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
		f.state.SetConversation(f.backend.Type, f.folder, "")
		f.saveState()
		f.announce("This is a new conversation.")
	}
	f.showSetup()
	return err
}

func (f *face) switchTo(provider agents.Provider) error {
	b, last := &f.backend, f.lastMode()
	others := map[string]data.AgentSettings{}
	maps.Copy(others, b.Others)
	others[b.Type] = b.AgentSettings
	b.Type, b.AgentSettings, b.Others = provider.Name, others[provider.Name], others
	f.provider, f.offer = provider, agents.Offer{Modes: provider.Modes}
	f.restart(true)
	return errors.Join(f.save(data.SwitchAgent(last.Agent, b.Type)), f.carryMode(last))
}

func (f *face) lastMode() data.LastMode {
	b := f.backend
	return data.LastMode{Agent: b.Type, Name: b.PermissionMode, Skip: b.SkipPermissions, ReadOnly: f.mode().Freedom == agents.ReadOnly}
}

// showSetup tells the room of the setup, and notes its mode for the next run.
func (f *face) showSetup() {
	f.update(func(s *msg.Status) { s.Setup = f.describe() })
	if mode := f.lastMode(); mode != f.state.Mode {
		f.state.Mode = mode
		f.saveState()
	}
}

// restart has the agent started again with the present setup: now, which ends its turn, or after that turn.
func (f *face) restart(now bool) {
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
