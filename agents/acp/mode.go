package acp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// Mode is a mode, and how an agent is put into it.
type Mode struct {
	agents.Mode
	// Args are its command line arguments. Changing them takes a restart.
	Args []string
	// Session is the agent's own id for the mode, and Options are the values of its config options.
	Session string
	Options map[string]string
	// Accept has Wireface allow every request, as in driver.AutoAccept.
	Accept bool
}

func plainModes(modes []Mode) agents.Modes {
	plain := make(agents.Modes, len(modes))
	for i, m := range modes {
		plain[i] = m.Mode
	}
	return plain
}

// Find looks a permission mode up.
func (r Row) Find(id string) (Mode, error) { return r.findIn(r.Modes, id) }

func (r Row) findIn(modes []Mode, id string) (Mode, error) {
	plain := plainModes(modes)
	mode, err := r.CLI.FindMode(plain, id)
	if err != nil {
		return Mode{}, err
	}
	return modes[slices.Index(plain, mode)], nil
}

// SetMode implements agents.Agent.
func (a *Agent) SetMode(ctx context.Context, id string) error {
	a.choosing.Lock()
	defer a.choosing.Unlock()
	a.mu.Lock()
	modes, old := a.modes, a.mode
	a.mu.Unlock()
	mode, err := a.row.findIn(modes, id)
	if err != nil {
		return err
	}
	if old.ID != "" && !slices.Equal(mode.Args, old.Args) {
		return agents.ErrRestart
	}
	if err := a.apply(ctx, mode); err != nil {
		return err
	}
	a.use(mode)
	return nil
}

func (a *Agent) use(mode Mode) {
	a.mu.Lock()
	a.mode = mode
	a.mu.Unlock()
	if mode.Accept {
		mode.Mode = driver.AutoAccept
	}
	a.UseMode(mode.Mode)
}

// restore gives the session the settings for the turn that begins.
func (a *Agent) restore() error {
	a.choosing.Lock()
	defer a.choosing.Unlock()
	a.mu.Lock()
	mode := a.mode
	a.mu.Unlock()
	return a.apply(context.Background(), mode)
}

// followMode takes over the mode that the agent has changed to by itself. A change that cannot be
// followed is undone before the next turn.
func (a *Agent) followMode() {
	if !a.row.Reported || a.ReadOnly() {
		return
	}
	a.mu.Lock()
	modes, old, now := a.modes, a.mode, a.settings.mode
	a.mu.Unlock()
	i := slices.IndexFunc(modes, func(m Mode) bool { return m.Session == now })
	if i < 0 || old.ID == "" || now == old.Session {
		return
	}
	a.use(modes[i])
	a.ChangedMode(modes[i].Mode)
}

// withReported adds the modes that a new session reports to ours, which all use the one it starts in.
func withReported(ours []Mode, session gjson.Result) []Mode {
	var fresh settings
	fresh.read(session)
	modes := slices.Clone(ours)
	for i := range modes {
		modes[i].Session = fresh.mode
	}
	reported := choices(session, "mode")
	if len(reported) == 0 {
		reported = session.Get("modes.availableModes").Array()
	}
	for _, r := range reported {
		id := cmp.Or(r.Get("value").Str, r.Get("id").Str)
		starts := id == fresh.mode
		if id == "" || starts && id == agents.DefaultMode {
			continue
		}
		mode := Mode{Session: id, Mode: agents.Mode{
			ID: driver.Brief(id[strings.LastIndex(id, "#")+1:]), About: driver.Brief(cmp.Or(r.Get("description").Str, r.Get("name").Str)), Freedom: agents.Unasked,
		}}
		if slices.Contains([]string{"plan", "read-only", "read_only", "readonly"}, strings.ToLower(mode.ID)) {
			mode.Freedom = agents.ReadOnly
		} else if starts {
			mode.Freedom = agents.Asks
		}
		if _, taken := plainModes(modes).Find(mode.ID); taken {
			mode.ID = "own-" + mode.ID
		}
		modes = slices.Insert(modes, len(modes)-1, mode)
	}
	return modes
}
