package acp

import (
	"cmp"
	"context"
	"maps"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"
)

// settings are the session's, as far as they are known. An agent reports its mode as a config
// option, in the older field "modes", or both ways.
type settings struct {
	mode string
	// modeOption is the id of the option that sets the mode, for an agent that has no other way.
	modeOption string
	options    map[string]string
	// changing is true while a change of ours awaits its answer.
	changing bool
}

// read notes what a session, or an update of one, reports.
func (s *settings) read(report gjson.Result) {
	s.mode = cmp.Or(option(report, "mode").Get("currentValue").Str, report.Get("modes.currentModeId").Str, report.Get("currentModeId").Str, s.mode)
	if options := report.Get("configOptions"); options.IsArray() || s.options == nil {
		s.options = map[string]string{}
		for _, o := range options.Array() {
			s.options[o.Get("id").Str] = o.Get("currentValue").Str
		}
	}
}

// option returns a session's config option of a category.
func option(session gjson.Result, category string) gjson.Result {
	return session.Get(`configOptions.#(category=="` + category + `")`)
}

// choices returns what such an option can be set to, without the groups that may hold them.
func choices(session gjson.Result, category string) []gjson.Result {
	var all []gjson.Result
	for _, choice := range option(session, category).Get("options").Array() {
		if group := choice.Get("options"); group.IsArray() {
			all = append(all, group.Array()...)
		} else {
			all = append(all, choice)
		}
	}
	return all
}

// reported handles an update of the session's settings.
func (a *Agent) reported(update gjson.Result) {
	a.mu.Lock()
	before := a.settings.mode
	a.settings.read(update)
	own := !a.settings.changing && a.settings.mode != before
	a.mu.Unlock()
	if own {
		a.followMode()
	}
}

// forgetMode has the mode set again before the next turn.
func (a *Agent) forgetMode() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settings.mode = ""
}

// apply changes those of the session's settings that differ from a mode's. For a read-only turn it
// takes the default mode in place of a looser one, so that the agent asks. a.choosing must be held.
func (a *Agent) apply(ctx context.Context, mode Mode) error {
	a.mu.Lock()
	usual := a.modes[0]
	if a.turn.readOnly && mode.Freedom > usual.Freedom {
		mode = usual
	}
	a.mu.Unlock()
	if err := a.applySession(ctx, mode.Session); err != nil {
		return err
	}
	for id, value := range mode.Options {
		// An agent that lacks an option behaves as in its default mode.
		if value == cmp.Or(a.known().options[id], usual.Options[id]) {
			continue
		}
		err := a.change(ctx, sdk.AgentMethodSessionSetConfigOption, a.optionValue(id, value), func(s *settings) { s.options[id] = value })
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *Agent) applySession(ctx context.Context, id string) error {
	have := a.known()
	if id == "" || id == have.mode {
		return nil
	}
	method, params := sdk.AgentMethodSessionSetMode, any(sdk.SetSessionModeRequest{SessionId: a.ID(), ModeId: sdk.SessionModeId(id)})
	if have.modeOption != "" {
		method, params = sdk.AgentMethodSessionSetConfigOption, a.optionValue(have.modeOption, id)
	}
	return a.change(ctx, method, params, func(s *settings) { s.mode = id })
}

func (a *Agent) known() settings {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := a.settings
	s.options = maps.Clone(s.options)
	return s
}

// change makes a call that changes a setting, and has done note its success.
func (a *Agent) change(ctx context.Context, method string, params any, done func(*settings)) error {
	a.mu.Lock()
	a.settings.changing = true
	a.mu.Unlock()
	_, err := a.call(ctx, method, params)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.settings.changing = false; err == nil {
		done(&a.settings)
	} else if ctx.Err() != nil {
		// It may yet take effect, and the agent would then be in a mode that nobody chose.
		go a.Stop()
	}
	return err
}

func (a *Agent) optionValue(id, value string) sdk.SetSessionConfigOptionValueId {
	return sdk.SetSessionConfigOptionValueId{SessionId: a.ID(), ConfigId: sdk.SessionConfigId(id), Value: sdk.SessionConfigValueId(value)}
}
