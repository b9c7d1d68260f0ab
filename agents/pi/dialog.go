package pi

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// dialog handles what an extension, ours or the user's, wants to show or ask.
func (a *agent) dialog(line child.Line) {
	switch method := line.Get("method").Str; {
	case method == "notify":
		a.notify(line.Get("message").Str)
	case method == "input" && line.Get("title").Str == a.key:
		a.permit(line)
	case method == "confirm", method == "select", method == "input", method == "editor":
		a.question(method, line)
	}
}

func (a *agent) notify(message string) {
	switch message {
	case a.key + " loaded":
		a.gated.Store(true)
	case a.key + " starting": // unlike agent_start, this comes before Pi accepts the prompt
		a.update(func(w *work) { w.running = true })
	default:
		a.Noticef("has a message from an extension: %s", driver.Brief(message))
	}
}

func (a *agent) question(method string, line child.Line) {
	id, choices := line.Get("id").Str, choicesOf(method, line.Result)
	answered := func() bool { return false }
	// Pi says nothing when it stops waiting.
	if limit := line.Get("timeout").Int(); limit > 0 {
		answered = time.AfterFunc(time.Duration(limit)*time.Millisecond, func() { a.Withdraw(id) }).Stop
	}
	a.Ask(driver.Request{
		ID: id, Tool: "extension", Action: strings.TrimSpace(line.Get("title").Str + "\n" + line.Get("message").Str),
		Input: line.Get("{title,message,options,placeholder,prefill}"), Cut: line.Cut, Question: true, Choices: choices,
	}, func(answer driver.Answer) {
		answered()
		a.Explain(answer)
		a.respond(id, a.outcome(method, choices, answer))
	})
}

func choicesOf(method string, line gjson.Result) (choices []agents.Choice) {
	if method == "confirm" {
		return []agents.Choice{{ID: "yes", Label: "Yes", Allow: true}, {ID: "no", Label: "No"}}
	}
	for i, option := range line.Get("options").Array() {
		choices = append(choices, agents.Choice{ID: strconv.Itoa(i + 1), Label: option.String(), Allow: true})
	}
	return choices
}

// outcome is an answer as Pi takes it. An extension may guard a command with its question, so words
// that are not one of its choices cancel it.
func (a *agent) outcome(method string, choices []agents.Choice, answer driver.Answer) object {
	picked := slices.IndexFunc(choices, func(c agents.Choice) bool {
		return c.ID == answer.Choice || answer.Choice == "" && strings.EqualFold(c.Label, answer.Text)
	})
	switch {
	case !answer.Allow:
	case method == "input", method == "editor":
		return object{"value": answer.Text}
	case picked < 0:
		a.Noticef("can take only one of the choices for that question, so it was cancelled.")
	case method == "confirm":
		return object{"confirmed": choices[picked].Allow}
	default:
		return object{"value": choices[picked].Label}
	}
	return object{"cancelled": true}
}

func (a *agent) respond(id string, response object) {
	response["type"], response["id"] = "extension_ui_response", id
	a.Send(response)
}
