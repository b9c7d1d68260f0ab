package claude

import (
	"github.com/tidwall/gjson"

	"wireface/agents/child"
	"wireface/agents/driver"
)

// verbs say what Claude's own tools do to their subject.
var verbs = map[string]string{
	"Bash": "run", "PowerShell": "run", "Monitor": "run", "Read": "read", "Write": "write", "Edit": "edit", "NotebookEdit": "edit",
	"WebFetch": "fetch", "WebSearch": "search the web for", "Glob": "look for", "Grep": "search for",
}

func (a *agent) request(line child.Line) {
	id, request := line.Get("request_id").Str, line.Get("request")
	respond := func(response object) {
		response["request_id"] = id
		a.Send(object{"type": "control_response", "response": response})
	}
	// The answer never carries Claude's permission_suggestions, which would write to the user's settings.
	reply := func(answer driver.Answer) {
		verdict := object{"behavior": "deny", "message": answer.Reason}
		if answer.Allow {
			verdict = object{"behavior": "allow"}
		}
		respond(object{"subtype": "success", "response": verdict})
	}
	switch subtype, tool, input := request.Get("subtype").Str, request.Get("tool_name").Str, request.Get("input"); {
	case subtype != "can_use_tool":
		go respond(object{"subtype": "error", "error": a.DeclineUnknown(subtype).Reason})
	case tool == "AskUserQuestion":
		go reply(a.DeclineForm())
	default:
		a.Ask(driver.Request{ID: id, Tool: tool, Action: action(tool, input), Input: input, Cut: line.Cut}, reply)
	}
}

func action(tool string, input gjson.Result) string {
	if tool == "ExitPlanMode" {
		return "leave plan mode and carry out its plan"
	}
	if verb, subject := verbs[tool], driver.Subject(input); verb != "" && subject != "" {
		return verb + " " + subject
	}
	return "use " + tool
}
