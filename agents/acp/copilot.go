package acp

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents/child"
	"wireface/agents/driver"
)

func copilotEnv(env []string, instructions string) []string {
	// With this variable on, no mode would ask.
	added := []string{"COPILOT_ALLOW_ALL=false"}
	if instructions == "" {
		return added
	}
	const variable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
	return append(added, variable+"="+strings.TrimPrefix(child.Getenv(env, variable)+","+filepath.Dir(instructions), ","))
}

// copilotHeld looks for the arguments that let tools run unasked, which no session can take back.
func copilotHeld(args []string) bool {
	return !slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains([]string{"--allow-all", "--allow-all-tools", "--allow-tool", "--yolo", "--assisted-approval"}, name)
	})
}

// Over plain ACP, Copilot keeps quiet about a usage limit, and sends its errors, its notes and its
// subagents' words as reply text. These events of its own come just before, and tell them apart.
const copilotEvent = "github.com/copilot/sessionEvent"

var copilotEvents = map[string]json.RawMessage{
	"github.com/copilot": json.RawMessage(`{"events": ["model.call_failure", "assistant.message_delta"]}`),
}

// origin is who wrote the next piece of Copilot's reply text.
type origin int

const (
	unknown origin = iota
	model
	subagent
)

func (a *Agent) copilotEvent(event gjson.Result) {
	data := event.Get("data")
	switch event.Get("type").Str {
	case "assistant.message_delta":
		from := model
		if event.Get("agentId").Exists() {
			from = subagent
		}
		a.note(func(t *turn) { t.next = from })
	case "model.call_failure":
		status := data.Get("statusCode").Int()
		// The first 401 may only mean that its token needs renewing.
		lasting := status == http.StatusUnauthorized && data.Get("retryAttempt").Int() > 0
		if data.Get("source").Str == "top_level" && (lasting || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError) {
			text := data.Get("errorMessage").Str
			a.Retrying(driver.CauseOf(status, text), cmp.Or(gjson.Get(text, "message").Str, text, http.StatusText(int(status))))
		}
	}
}

// copilotReplies reports whether a piece of text is part of the reply, and deals with it if not.
func (a *Agent) copilotReplies(text string) bool {
	var from origin
	a.note(func(t *turn) { from, t.next = t.next, unknown })
	if from == subagent {
		return false
	}
	if label, rest, found := strings.Cut(text, ": "); found && from == unknown {
		switch label {
		case "Error":
			a.note(func(t *turn) { t.failure = a.Failure(driver.CauseOf(0, rest), rest) })
			return false
		case "Warning":
			a.Noticef("warns: %s", driver.Brief(rest))
			return false
		case "Info":
			return false
		}
	}
	a.note(func(t *turn) { t.failure = nil }) // it has got over the error
	return true
}
