package data

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxAliases is the most entries in room.aliases.
const maxAliases = 10

// Profile is a face's settings, from its profile.json.
type Profile struct {
	// Name is how the face is shown and called.
	Name    string  `json:"name"`
	Backend Backend `json:"backend"`
	Room    struct {
		Name    string  `json:"name,omitempty"`
		Aliases Aliases `json:"aliases"`
		Lead    string  `json:"lead,omitempty"`
	} `json:"room"`
	Voice struct {
		On        bool `json:"on"`
		Listening bool `json:"listening"`
	} `json:"voice"`
}

// Backend is the part of a profile that says how to run the agent.
type Backend struct {
	Type string `json:"type"`
	AgentSettings
	// Others holds the settings that were put aside when the agent was switched, by type.
	Others          map[string]AgentSettings `json:"others,omitempty"`
	Cwd             string                   `json:"cwd,omitempty"`
	PermissionMode  string                   `json:"permission_mode,omitempty"`
	SkipPermissions bool                     `json:"skip_permissions,omitempty"`
	AutoStart       bool                     `json:"auto_start"`
}

// AgentSettings are those that mean something to one kind of agent only.
type AgentSettings struct {
	Model   string `json:"model,omitempty"`
	Options struct {
		CLIPath string   `json:"cli_path,omitempty"`
		CLIArgs []string `json:"cli_args,omitempty"`
	} `json:"options"`
}

// NewProfile returns the default settings for a face with this name and agent.
func NewProfile(name, agent string) Profile {
	p := Profile{Name: name}
	p.Backend.Type, p.Backend.AutoStart, p.Room.Aliases, p.Voice.On = agent, true, Aliases{}, true
	return p
}

// Aliases are other ways to say a face's name: in JSON a list, or one string with commas between them.
type Aliases []string

// UnmarshalJSON implements json.Unmarshaler.
func (a *Aliases) UnmarshalJSON(text []byte) error {
	list := make([]string, 1)
	if json.Unmarshal(text, &list[0]) != nil && json.Unmarshal(text, &list) != nil {
		return errors.New("room.aliases must be a list of names")
	}
	*a = Aliases{}
	for alias := range strings.SplitSeq(strings.Join(list, ","), ",") {
		if alias = strings.TrimSpace(alias); alias != "" {
			*a = append(*a, alias)
		}
	}
	return nil
}

// sayable leaves out brackets, colons and control characters, since a name labels lines in prompts.
func sayable(name string) bool {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(" ._'’-", r)
	}
	return name != "" && utf8.RuneCountInString(name) <= 40 && !strings.ContainsFunc(name, odd)
}

func (p *Profile) check() error {
	const rule = "use up to 40 letters, digits, spaces and . _ ' -"
	if !sayable(p.Name) {
		return fmt.Errorf("name cannot be %.60q: %s", p.Name, rule)
	}
	if len(p.Room.Aliases) > maxAliases {
		return fmt.Errorf("room.aliases has %d names: keep at most %d", len(p.Room.Aliases), maxAliases)
	}
	for _, alias := range p.Room.Aliases {
		if !sayable(alias) {
			return fmt.Errorf("room.aliases cannot hold %.60q: %s", alias, rule)
		}
	}
	if p.Room.Lead != "" && !sayable(p.Room.Lead) {
		return fmt.Errorf(`room.lead cannot be %.60q: use "first" or a face's name`, p.Room.Lead)
	}
	if _, err := RoomID(p.Room.Name); p.Room.Name != "" && err != nil {
		return fmt.Errorf("room.name: %w", err)
	}
	return nil
}

// Folder returns the agent's working folder, with links resolved: backend.cwd, which must exist, or
// else the sandbox, which it creates.
func (d Dir) Folder(p Profile) (string, error) {
	folder := p.Backend.Cwd
	if rest, ok := strings.CutPrefix(filepath.ToSlash(folder)+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("backend.cwd: %w", err)
		}
		folder = filepath.Join(home, rest)
	}
	if folder == "" {
		folder = d.Sandbox()
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return "", err
		}
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return "", fmt.Errorf("backend.cwd is %q, which is not the full path of a folder", p.Backend.Cwd)
	}
	return filepath.EvalSymlinks(folder)
}
