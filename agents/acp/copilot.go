package acp

import (
	"cmp"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// copilotPlugin has a hook that denies commands and edits while a file exists. Declining requests is
// not enough: Copilot makes none for what its user has approved before.
//
//go:embed copilot-plugin.json
var copilotPlugin string

func prepareCopilot(cfg agents.Config) Setup {
	// With this variable on, no mode would ask.
	setup := Setup{Env: []string{"COPILOT_ALLOW_ALL=false"}}
	if path := InstructionsFile(cfg); path != "" {
		const variable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
		setup.Env = append(setup.Env, variable+"="+strings.TrimPrefix(child.Getenv(cfg.Env, variable)+","+filepath.Dir(path), ","))
		setup.Instructed = true
	}
	if path := cached(cfg, "plugin.json", copilotPlugin); path != "" {
		folder := filepath.Dir(path)
		setup.Args, setup.Held, setup.Flag = []string{"--plugin-dir", folder}, true, filepath.Join(folder, "read-only-"+rand.Text())
		denial := fmt.Sprintf(`{"permissionDecision":"deny","permissionDecisionReason":%q}`, driver.ReadOnlyReason)
		setup.Env = append(setup.Env, "WIREFACE_READ_ONLY="+setup.Flag, "WIREFACE_DENIAL="+denial)
	}
	return setup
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
