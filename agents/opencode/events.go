package opencode

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// follow handles OpenCode's events until it exits.
func (a *agent) follow() error {
	events, err := a.api.do(context.Background(), http.MethodGet, "/event", nil)
	if err != nil {
		return a.unanswered(err)
	}
	go func() {
		defer events.Close()
		for event := range child.LinesAfter("data:", events) {
			a.handle(event)
		}
		// Without the events, a subagent's next request would hang its turn.
		a.Stop()
	}()
	return nil
}

func (a *agent) handle(event child.Line) {
	about := event.Get("properties")
	session := about.Get("sessionID").Str
	subagent := session != "" && session != string(a.ID())
	switch kind := event.Get("type").Str; {
	case kind == "session.status" && about.Get("status.type").Str == "retry":
		text := about.Get("status.message").Str
		a.Retrying(driver.CauseOf(0, text), text)
	case kind == "message.part.updated" && about.Get("part.type").Str == "step-finish":
		a.Spend(usage(about.Get("part")))
	case kind == "permission.asked" && subagent:
		a.relay(about, event.Cut)
	case kind == "permission.replied":
		a.Withdraw(about.Get("requestID").Str)
	case kind == "question.asked":
		a.interview(about)
	case subagent:
		a.Alive()
	}
}

// usage returns what one model call cost.
func usage(step gjson.Result) agents.Usage {
	count := func(kind string) int64 { return step.Get("tokens." + kind).Int() }
	return agents.Usage{
		Input: count("input") + count("cache.read") + count("cache.write"), Output: count("output") + count("reasoning"), Cost: step.Get("cost").Float(),
	}
}

var verbs = map[string]string{"bash": "run", "edit": "edit", "read": "read", "webfetch": "fetch"}

// relay asks for a subagent, whose requests OpenCode does not send over ACP.
func (a *agent) relay(request gjson.Result, cut bool) {
	id, tool := request.Get("id").Str, request.Get("permission").Str
	subject := cmp.Or(driver.Subject(request.Get("metadata")), request.Get("patterns.0").Str)
	r := driver.Request{
		ID: id, Tool: tool, Action: cmp.Or(verbs[tool], "use "+tool+" for") + " " + subject,
		Input: request.Get("{metadata,patterns}"), Cut: cut, Scope: request.Get("patterns").Raw,
		Reads: slices.Contains([]string{"read", "grep", "glob", "webfetch", "websearch"}, tool),
		Once:  tool == "bash", // it does not say in which folder
	}
	a.Ask(r, func(answer driver.Answer) {
		reply := object{"reply": "reject"}
		if answer.Allow {
			reply["reply"] = "once"
		} else if !answer.Plain {
			reply["message"] = answer.Reason
		}
		a.answer("/permission/"+url.PathEscape(id)+"/reply", reply)
	})
}

// interview puts the questions of OpenCode's question tool to the user, one after another.
func (a *agent) interview(request gjson.Result) {
	id := request.Get("id").Str
	path := "/question/" + url.PathEscape(id)
	a.Interview(id, request.Get("questions").Array(), func(answer driver.Answer, texts []string) {
		if a.Explain(answer); answer.Allow {
			a.answer(path+"/reply", object{"answers": slices.Collect(slices.Chunk(texts, 1))})
		} else {
			a.answer(path+"/reject", nil)
		}
	})
}

// answer settles a request. That fails when OpenCode has dropped it meanwhile.
func (a *agent) answer(path string, fields object) {
	if _, err := a.api.call(context.Background(), http.MethodPost, path, fields); err != nil {
		a.Config.Log.Debug("OpenCode did not take an answer", "error", err)
	}
}
