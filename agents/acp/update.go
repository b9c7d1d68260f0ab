package acp

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// maxTools is how many unfinished tool calls are remembered.
const maxTools = 64

// toolCall is what is known of a tool call. The agent sends only the fields that change.
type toolCall struct {
	kind, title, path string
	input             gjson.Result
	cut               bool // input is not whole
	shown             bool
}

func (t *toolCall) merge(fields gjson.Result, cut bool) {
	// Clones keep the rest of a long line from staying in memory.
	if kind := fields.Get("kind").Str; kind != "" && kind != "other" {
		t.kind = strings.Clone(kind)
	}
	t.title = strings.Clone(cmp.Or(fields.Get("title").Str, t.title))
	t.path = strings.Clone(cmp.Or(fields.Get("locations.0.path").Str, t.path))
	if input := fields.Get("rawInput"); len(input.Raw) > agents.MaxInput {
		t.input, t.cut = gjson.Result{}, true
	} else if input.Type != gjson.Null {
		t.input, t.cut = gjson.Parse(strings.Clone(input.Raw)), cut
	} else if t.input.Type == gjson.Null {
		t.cut = t.cut || cut
	}
}

// subject prefers the real input to the title, which can be the model's own description.
func (t *toolCall) subject() string {
	if subject := driver.Subject(t.input); subject != "" || t.kind == "execute" {
		return subject
	}
	return t.path
}

func (a *Agent) update(line child.Line) {
	params := line.Get("params")
	if !a.Working() || params.Get("sessionId").Str != string(a.ID()) {
		return
	}
	switch update := params.Get("update"); update.Get("sessionUpdate").Str {
	case "agent_message_chunk":
		a.Text(update.Get("messageId").Str, update.Get("content.text").Str)
	case "tool_call", "tool_call_update":
		if t, starts := a.track(update, line.Cut); starts {
			a.Tool(cmp.Or(t.kind, "other"), cmp.Or(t.subject(), t.title))
		} else {
			a.Alive()
		}
	default:
		a.Alive()
	}
}

// track notes news of a tool call, and reports whether now is the time to show it: once, as soon
// as its input is known or it runs.
func (a *Agent) track(update gjson.Result, cut bool) (t toolCall, starts bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	id, status := strings.Clone(update.Get("toolCallId").Str), update.Get("status").Str
	t, known := a.tools[id]
	if !known && update.Get("sessionUpdate").Str != "tool_call" {
		return t, false
	}
	t.merge(update, cut)
	starts = !t.shown && (t.subject() != "" || status != "" && status != "pending")
	t.shown = t.shown || starts
	if status == "completed" || status == "failed" {
		delete(a.tools, id)
	} else if known || len(a.tools) < maxTools {
		a.tools[id] = t
	}
	return t, starts
}

func (a *Agent) forgetTools() {
	a.mu.Lock()
	defer a.mu.Unlock()
	clear(a.tools)
}
