package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

func (a *agent) handle(line child.Line) {
	switch kind := line.Get("type").Str; kind {
	case "control_request":
		a.request(line)
	case "control_cancel_request":
		a.Withdraw(line.Get("request_id").Str)
	case "control_response":
		a.calls.Answer(line.Get("response.request_id").Int(), line.Get("response"))
	case "system":
		a.system(line.Result)
	default:
		if kind == "result" {
			a.count(line.Result)
		}
		if p := a.owner(line.Result); p != nil {
			a.output(p, kind, line.Result)
		} else if kind == "result" && !line.Get("is_error").Bool() && line.Get("result").Str != "" {
			a.Noticef("reports from its background work: %s", driver.Brief(line.Get("result").Str))
		}
	}
}

func (a *agent) system(line gjson.Result) {
	switch line.Get("subtype").Str {
	case "init":
		a.SetSession(line.Get("session_id").Str)
	case "api_retry":
		status, problem := line.Get("error_status"), strings.ReplaceAll(line.Get("error").Str, "_", " ")
		a.Retrying(driver.CauseOf(status.Int(), problem), status.String()+" "+problem)
	default:
		a.Alive()
	}
}

// owner returns the prompt that a line answers, if any. Claude also takes turns of its own, when
// background work ends, and a prompt sent meanwhile waits until Claude says that it has started.
func (a *agent) owner(line gjson.Result) *prompt {
	a.mu.Lock()
	p := a.pending
	a.mu.Unlock()
	if p == nil || p.started {
		return p
	}
	state := ""
	if line.Get("command_uuid").Str == p.id {
		state = line.Get("state").Str
	}
	switch {
	case state == "started", line.Get("uuid").Str == p.id:
		p.started = true
	case state == "cancelled":
		a.finish(p, a.Failure(agents.Other, "it dropped the prompt"))
	default:
		a.Alive()
	}
	return nil
}

func (a *agent) output(p *prompt, kind string, line gjson.Result) {
	subagent := line.Get("parent_tool_use_id").Str != ""
	switch {
	case kind == "stream_event" && !subagent:
		a.stream(p, line.Get("event"))
	case kind == "assistant" && line.Get("error").Exists():
		p.problem = line.Get("error").Str // its text is an error message, which the result repeats
	case kind == "assistant":
		a.message(p, line.Get("message"), subagent)
	case kind == "result" && line.Get("is_error").Bool():
		text := cmp.Or(line.Get("result").Str, line.Get("errors.0").Str, line.Get("subtype").Str)
		a.finish(p, a.Failure(driver.CauseOf(line.Get("api_error_status").Int(), p.problem+" "+text), text))
	case kind == "result":
		a.finish(p, nil)
	default:
		a.Alive()
	}
}

func (a *agent) stream(p *prompt, event gjson.Result) {
	if event.Get("type").Str == "message_start" {
		p.message, p.streamed = event.Get("message.id").Str, false
	}
	if delta := event.Get("delta"); delta.Get("type").Str == "text_delta" {
		p.streamed = true
		a.Text(p.message, delta.Get("text").Str)
	} else {
		a.Alive()
	}
}

// message handles a finished block. Its text is new only when Claude fell back to not streaming.
func (a *agent) message(p *prompt, message gjson.Result, subagent bool) {
	id := message.Get("id").Str
	for _, block := range message.Get("content").Array() {
		switch kind := block.Get("type").Str; {
		case kind == "tool_use":
			a.Tool(block.Get("name").Str, driver.Subject(block.Get("input")))
		case kind == "text" && !subagent && (id != p.message || !p.streamed):
			a.Text(id, block.Get("text").Str)
		}
	}
}

func (a *agent) finish(p *prompt, err error) {
	a.mu.Lock()
	a.pending = nil
	a.mu.Unlock()
	p.done <- err
}
