package codex

import (
	"cmp"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

func (a *agent) notification(method string, line child.Line) {
	params := line.Get("params")
	if method == "serverRequest/resolved" {
		a.Withdraw(params.Get("requestId").Raw)
		return
	}
	a.trackChanges(method, params, line.Cut)
	a.count(method, params)

	a.mu.Lock()
	t, thread := a.turn, a.thread
	if from := params.Get("threadId").Str; from != thread {
		a.trackSubagent(method, from, a.ReadOnly())
	}
	a.mu.Unlock()
	id := cmp.Or(params.Get("turnId").Str, params.Get("turn.id").Str)
	if t == nil || id == "" {
		return
	}
	switch from, item := params.Get("threadId").Str, params.Get("item"); {
	case method == "turn/started" && from != thread:
		t.subagents.Store(from, id)
	case method == "turn/started" && t.id == "":
		t.id = id // it can overtake the answer to turn/start
	case method == "item/started" && item.Get("type").Str == "commandExecution":
		t.commands.Store(item.Get("id").Str, true)
	case method == "item/completed":
		t.commands.Delete(item.Get("id").Str)
	}
	if id == t.id {
		a.output(t, method, params)
	} else {
		a.Alive() // a subagent's turn
	}
}

func (a *agent) output(t *turn, method string, params gjson.Result) {
	t.start()
	switch item := params.Get("item"); method {
	case "item/agentMessage/delta":
		t.streamed = params.Get("itemId").Str
		a.Text(t.streamed, params.Get("delta").Str)
	case "item/started":
		a.itemStarted(item)
	case "item/completed":
		if id := item.Get("id").Str; item.Get("type").Str == "agentMessage" && id != t.streamed {
			a.Text(id, item.Get("text").Str)
		}
	case "error":
		if params.Get("willRetry").Bool() {
			a.Retrying(describe(params.Get("error")))
		}
	case "turn/completed":
		a.mu.Lock()
		a.turn = nil
		a.mu.Unlock()
		if problem := params.Get("turn.error"); problem.IsObject() {
			t.done <- a.Failure(describe(problem))
		} else {
			t.done <- nil
		}
	default:
		a.Alive()
	}
}

func (a *agent) itemStarted(item gjson.Result) {
	switch item.Get("type").Str {
	case "commandExecution":
		a.Tool("shell", script(item.Get("command").Str))
	case "fileChange":
		a.Tool("edit", paths(item.Get("changes")))
	case "mcpToolCall", "dynamicToolCall", "collabAgentToolCall":
		a.Tool(item.Get("tool").Str, driver.Subject(item.Get("arguments")))
	case "webSearch", "imageView":
		a.Tool(item.Get("type").Str, driver.Subject(item))
	default:
		a.Alive()
	}
}

// describe sorts and words an error of a call or a turn. Its codexErrorInfo is a name, or an object
// that holds an HTTP status.
func describe(problem gjson.Result) (agents.Cause, string) {
	info := problem.Get("codexErrorInfo")
	text := cmp.Or(problem.Get("additionalDetails").Str, problem.Get("message").Str)
	return driver.CauseOf(info.Get("*.httpStatusCode").Int(), info.Str+" "+text), text
}
