package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	orderedmap "github.com/wk8/go-ordered-map/v2"

	"wireface/agents"
)

// configVariable holds configuration that OpenCode lays over the user's files, for one process.
const configVariable = "OPENCODE_CONFIG_CONTENT"

const maxConfig = 16 << 20

// readConfig asks OpenCode for the configuration that applies in the working folder.
func readConfig(ctx context.Context, cfg agents.Config) (gjson.Result, error) {
	// Arguments before the subcommand may belong to a launcher, such as npx.
	launcher := cfg.Args[:max(0, slices.Index(cfg.Args, "acp"))]
	d, err := CLI.Launch(cfg, slices.Concat(launcher, []string{"debug", "config"}), nil)
	if err != nil {
		return gjson.Result{}, err
	}
	output := make(chan string, 1)
	d.Listen(func(stdout io.Reader) {
		text, _ := io.ReadAll(io.LimitReader(stdout, maxConfig)) // what is cut short is not valid
		output <- string(text)
	})
	var config string
	err = d.Handshake(ctx, func() error {
		<-d.Exited()
		if !d.State().Success() {
			return d.Err()
		}
		// Plugins may print lines of their own first.
		text := "\n" + <-output
		if config = text[max(0, strings.LastIndex(text, "\n{")):]; !gjson.Valid(config) {
			return CLI.Failure(agents.Other, "`opencode debug config` gave no JSON, so its permission rules are unknown")
		}
		return nil
	})
	return gjson.Parse(config), err
}

// overlay adds to base, the variable's own value, the instructions file, if any, and if ask is set,
// rules that make OpenCode ask before commands and edits.
//
// The last rule that matches wins, so a plain "ask" would turn the user's denials into questions.
// Instead a new key repeats the user's rules after an "ask" for everything.
func overlay(base string, user gjson.Result, ask bool, instructions string) (string, error) {
	config, err := hujson.Standardize([]byte(cmp.Or(base, "{}")))
	set := func(path string, value any) {
		if err == nil {
			config, err = sjson.SetBytes(config, path, value)
		}
	}
	if instructions != "" {
		set("instructions.-1", instructions)
	}
	if !ask {
		return string(config), err
	}
	permission := user.Get("permission")
	if bare := gjson.GetBytes(config, "permission"); bare.Type == gjson.String {
		set("permission", map[string]string{"*": bare.Str})
	}
	set("permission."+newKey("bash", permission), askFirst("bash", permission))
	set("permission."+newKey("edit", permission), askFirst("edit", permission))
	// These two may not edit, by built-in rules that come before ours.
	for _, agent := range []string{"plan", "explore"} {
		rules := "agent." + agent + ".permission"
		set(rules+"."+newKey("edit", user.Get(rules)), "deny")
	}
	return string(config), err
}

// newKey returns, escaped as a path, a pattern for the tool that permission does not have yet: OpenCode
// would merge into a key that exists, where it stands. To OpenCode a closing " *" may match nothing.
func newKey(tool string, permission gjson.Result) string {
	key := gjson.Escape(tool + " *")
	if permission.Get(key).Exists() {
		return gjson.Escape("?" + tool[1:] + " *")
	}
	return key
}

// askFirst returns "ask" for everything, followed by the user's rules for the tool in their order.
func askFirst(tool string, permission gjson.Result) json.Marshaler {
	rules := orderedmap.New[string, string]()
	rules.Set("*", "ask")
	each(permission, func(tools string, patterns gjson.Result) {
		if matches, _ := path.Match(strings.TrimSuffix(tools, " *"), tool); matches {
			each(patterns, func(pattern string, action gjson.Result) {
				rules.Delete(pattern)
				rules.Set(pattern, action.Str)
			})
		}
	})
	return rules
}

// each visits a map of rules in order. A bare action stands for the pattern "*".
func each(rules gjson.Result, visit func(pattern string, value gjson.Result)) {
	rules.ForEach(func(key, value gjson.Result) bool {
		if value.Type != gjson.Null {
			visit(cmp.Or(key.Str, "*"), value)
		}
		return true
	})
}
