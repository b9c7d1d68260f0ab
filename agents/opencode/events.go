package opencode

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/acp"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// follow handles OpenCode's events until it exits.
func (s *server) follow(a *acp.Agent) error {
	events, err := s.do(http.MethodGet, "/event", nil)
	if err != nil {
		return a.Failure(agents.Other, "its HTTP API does not answer: "+err.Error())
	}
	go func() {
		defer events.Close()
		for event := range child.LinesAfter("data:", events) {
			s.handle(a, event)
		}
		// Without the events, a subagent's next request would hang its turn.
		a.Stop()
	}()
	return nil
}

func (s *server) handle(a *acp.Agent, event child.Line) {
	about := event.Get("properties")
	session := about.Get("sessionID").Str
	subagent := session != "" && session != string(a.ID())
	switch kind := event.Get("type").Str; {
	case kind == "session.status" && about.Get("status.type").Str == "retry":
		text := about.Get("status.message").Str
		a.Retrying(driver.CauseOf(0, text), text)
	case kind == "permission.asked" && subagent:
		s.relay(a, about, event.Cut)
	case kind == "permission.replied":
		a.Withdraw(about.Get("requestID").Str)
	case kind == "question.asked":
		a.Explain(a.DeclineForm())
		go s.answer(a, "/question/"+url.PathEscape(about.Get("id").Str)+"/reject", nil)
	case subagent:
		a.Alive()
	}
}

var verbs = map[string]string{"bash": "run", "edit": "edit", "read": "read", "webfetch": "fetch"}

// relay asks for a subagent, whose requests OpenCode does not send over ACP.
func (s *server) relay(a *acp.Agent, request gjson.Result, cut bool) {
	id, tool := request.Get("id").Str, request.Get("permission").Str
	subject := cmp.Or(driver.Subject(request.Get("metadata")), request.Get("patterns.0").Str)
	r := driver.Request{
		ID: id, Tool: tool, Action: cmp.Or(verbs[tool], "use "+tool+" for") + " " + subject,
		Input: request.Get("{metadata,patterns}"), Cut: cut,
	}
	a.Ask(r, func(answer driver.Answer) {
		reply := map[string]string{"reply": "reject"}
		if answer.Allow {
			reply["reply"] = "once"
		} else if !answer.Plain {
			reply["message"] = answer.Reason
		}
		s.answer(a, "/permission/"+url.PathEscape(id)+"/reply", reply)
	})
}

// answer settles a request. That fails when OpenCode has dropped it meanwhile.
func (s *server) answer(a *acp.Agent, path string, fields map[string]string) {
	if err := s.post(path, fields); err != nil {
		a.Config.Log.Debug("OpenCode did not take an answer", "error", err)
	}
}
