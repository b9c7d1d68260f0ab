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
	folder            string // where a command runs, if its input says so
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
		t.folder = cmp.Or(t.input.Get("workdir").Str, t.input.Get("cwd").Str, t.folder)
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
	if params.Get("sessionId").Str != string(a.ID()) {
		return
	}
	switch update := params.Get("update"); update.Get("sessionUpdate").Str {
	case "current_mode_update", "config_option_update":
		a.reported(update)
	case "usage_update":
		a.spendMoney(update.Get("cost"))
		a.Alive()
	case "agent_message_chunk":
		a.say(update.Get("messageId").Str, update.Get("content.text").Str)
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

// say passes on a piece of reply text, unless it is something else in that guise.
func (a *Agent) say(message, text string) {
	// This is how Gemini tells of a change of mode. A model could write the same, so it is not followed.
	if strings.HasPrefix(text, "[MODE_UPDATE] ") {
		a.forgetMode()
		return
	}
	if a.Working() && a.row.Replies != nil && !a.row.Replies(a, text) {
		a.Alive()
		return
	}
	a.note(func(t *turn) { t.cutOff = false })
	a.Text(message, text)
}

// track notes news of a tool call, and reports whether now is the time to show it: once, as soon
// as its input is known or it runs.
func (a *Agent) track(update gjson.Result, cut bool) (t toolCall, starts bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	id, status := strings.Clone(update.Get("toolCallId").Str), update.Get("status").Str
	t, known := a.turn.tools[id]
	if a.turn.tools == nil || !known && update.Get("sessionUpdate").Str != "tool_call" {
		return t, false
	}
	t.merge(update, cut)
	starts = !t.shown && (t.subject() != "" || status != "" && status != "pending")
	t.shown = t.shown || starts
	if status == "completed" || status == "failed" {
		delete(a.turn.tools, id)
	} else if known || len(a.turn.tools) < maxTools {
		a.turn.tools[id] = t
	}
	return t, starts
}
