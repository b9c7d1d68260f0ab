package pi

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

//go:embed gate.js
var gateSource string

// writeGate puts the extension in a private folder, which the caller removes once Pi has read it.
func writeGate(key, instructions string) (path string, err error) {
	dir, err := os.MkdirTemp("", "wireface-pi-")
	if err != nil {
		return "", err
	}
	// Node imports an .mjs file by itself. Pi would compile any other and leave a copy in its cache.
	path = filepath.Join(dir, "wireface.mjs")
	source := fmt.Appendf(nil, "%s\nexport default gate(%s);\n", gateSource, encode(object{"key": key, "instructions": instructions}))
	if err = os.WriteFile(path, source, 0o600); err != nil {
		_ = os.RemoveAll(dir)
	}
	return path, err
}

// verdict is the answer that gate.js expects.
type verdict struct {
	Allow  bool            `json:"allow"`
	Reason string          `json:"reason,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	Freeze bool            `json:"freeze"`
}

// permit settles a tool call that the gate holds.
func (a *agent) permit(line child.Line) {
	id, call := line.Get("id").Str, gjson.Parse(line.Get("placeholder").Str)
	tool, input, mode := call.Get("tool").Str, call.Get("input"), a.Mode()
	reply := func(answer driver.Answer) {
		a.respond(id, object{"value": encode(verdict{answer.Allow, answer.Reason, answer.Input, mode.Freedom != agents.Unasked})})
	}
	switch {
	case a.progress().halted:
		go reply(driver.Answer{Reason: "The user interrupted this turn."})
	case mode == own && !a.ReadOnly():
		go reply(driver.Answer{Allow: true})
	default:
		a.Ask(driver.Request{ID: id, Tool: tool, Action: action(tool, input), Input: input, Cut: line.Cut, Editable: true}, reply)
	}
}

// changers are Pi's own tools that change things: what each does, and the key that says to what.
var changers = map[string]struct{ verb, key string }{"bash": {"run", "command"}, "edit": {"edit", "path"}, "write": {"write", "path"}}

func action(tool string, input gjson.Result) string {
	if known, ok := changers[tool]; ok && input.Get(known.key).Str != "" {
		return known.verb + " " + input.Get(known.key).Str
	}
	return "use " + tool
}

// encode returns v as JSON, or an empty object, which allows nothing, if v holds broken JSON.
func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		return "{}"
	}
	return string(text)
}
