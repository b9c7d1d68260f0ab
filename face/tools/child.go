package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/bus/user"
	"wireface/data"
)

// outsider stands as the parent of a child whose creator has no face. No face can have this name.
const outsider = "user"

type order struct {
	Provider   string `json:"provider,omitempty" jsonschema:"claude, codex, opencode, copilot, pi or omp; by default your own"`
	Name       string `json:"name,omitempty" jsonschema:"a name that no face has"`
	Cwd        string `json:"cwd,omitempty" jsonschema:"the full path of its working folder: your own, or one within it"`
	Model      string `json:"model,omitempty"`
	Mode       string `json:"mode,omitempty" jsonschema:"one of the provider's permission modes; by default yours, on the same provider"`
	Unattended bool   `json:"unattended,omitempty" jsonschema:"use the provider's mode that asks nothing"`
}

// parent is what a child takes after, and may not exceed without the user's say-so.
type parent struct {
	msg.Options
	folder string
	mode   agents.Mode
	// unbounded is true if no child could be looser.
	unbounded bool
}

func (s *Supervisor) createAgent(ctx context.Context, c *user.Conn, in order) (any, error) {
	from, err := s.parent(ctx, c)
	if err != nil {
		return nil, err
	}
	provider, err := s.Provider(cmp.Or(in.Provider, from.Agent))
	if err != nil {
		return nil, err
	}
	if in.Cwd != "" && !from.unbounded && !within(in.Cwd, from.folder) {
		return nil, errors.New("a child can work only in your own folder. For another, ask the user to start a face there")
	}
	s.creating.Lock()
	defer s.creating.Unlock()
	name, id, err := s.childName(in.Name, provider.Name)
	if err != nil {
		return nil, err
	}
	profile := data.NewProfile(name, provider.Name)
	b := &profile.Backend
	profile.Voice.On, b.Cwd, b.Model = c.Roster.Voice.Speaker != msg.Off, cmp.Or(in.Cwd, from.folder), in.Model
	if provider.Name == from.Agent {
		b.Model, b.Options.CLIPath, b.Options.CLIArgs = cmp.Or(in.Model, from.Model), from.Path, from.Args
	}
	granted, wanted, err := from.modeFor(provider, in)
	if err != nil {
		return nil, err
	}
	b.PermissionMode = granted.ID
	if err := s.Spawn(c.Roster.Room, id, cmp.Or(s.Caller, outsider), profile); err != nil {
		return nil, err
	}
	result := object{"agentId": id, "mode": granted.ID}
	if wanted.ID != granted.ID {
		result["note"] = "The user has been asked whether it may run in the mode " + wanted.ID + ". It changes to that if they allow it."
		_, err = c.Configure(ctx, msg.Configure{Face: id, Mode: wanted.ID, AskedBy: s.Caller})
	}
	return result, err
}

func (s *Supervisor) parent(ctx context.Context, c *user.Conn) (parent, error) {
	if s.Caller == "" {
		return parent{unbounded: true}, nil
	}
	options, err := c.Configure(ctx, msg.Configure{Face: s.Caller})
	if err != nil {
		return parent{}, err
	}
	provider, err := s.Provider(options.Agent)
	if err != nil {
		return parent{}, err
	}
	member, _ := c.Member(s.Caller)
	if member.Parent != "" && member.Parent != outsider {
		return parent{}, errors.New("a child cannot create agents of its own")
	}
	p := parent{Options: options, folder: filepath.FromSlash(member.Folder), unbounded: options.Mode == provider.Modes.Unattended().ID}
	var known bool
	if p.mode, known = provider.Modes.Find(options.Mode); !known {
		// One that only the running agent knows is passed on by name, and earns a child of another kind nothing.
		p.mode = agents.Mode{ID: options.Mode, Freedom: agents.ReadOnly}
	}
	return p, nil
}

// within reports whether path, with its links resolved, is folder or lies in it.
func within(path, folder string) bool {
	outer, err1 := os.Stat(folder)
	path, err2 := filepath.EvalSymlinks(path)
	for ; errors.Join(err1, err2) == nil; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
	}
	return false
}

// modeFor returns the mode that a child may start in, and the one that was asked for it.
func (p parent) modeFor(provider agents.Provider, in order) (granted, wanted agents.Mode, err error) {
	limit := min(p.mode.Freedom, agents.Edits)
	inherits := provider.Name == p.Agent
	switch {
	case in.Unattended && in.Mode != "":
		return granted, wanted, errors.New("give a mode or unattended, not both")
	case in.Unattended:
		wanted = provider.Modes.Unattended()
	case in.Mode != "":
		var known bool
		if wanted, known = provider.Modes.Find(in.Mode); !known {
			return granted, wanted, fmt.Errorf("%s has no mode %.40q", provider.Name, in.Mode)
		}
	case inherits:
		wanted = p.mode
	case p.unbounded:
		wanted = provider.Modes[0]
	default:
		wanted = provider.Modes.Within(limit)
	}
	if p.unbounded || inherits && wanted.ID == p.mode.ID || wanted.Freedom <= limit {
		return wanted, wanted, nil
	}
	return provider.Modes.Within(limit), wanted, nil
}

// childName checks the name that was asked for, or makes one: "Codex-2".
func (s *Supervisor) childName(name, provider string) (shown, id string, err error) {
	for n := 2; name == ""; n++ {
		if candidate := fmt.Sprint(provider, "-", n); !s.Taken(candidate) {
			name = candidate
		}
	}
	if id, err = data.FaceID(name); err == nil && s.Taken(id) {
		err = fmt.Errorf("there is already a face named %s", name)
	}
	return strings.ToUpper(name[:1]) + name[1:], id, err
}
