package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents"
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
	tool, input := request.Get("tool_name").Str, request.Get("input")
	switch subtype := request.Get("subtype").Str; {
	case subtype == "hook_callback":
		go func() { a.respond(id, a.hook(request.Get("input"), line.Cut)) }()
	case subtype != "can_use_tool":
		go a.Send(object{"type": "control_response", "response": object{"subtype": "error", "request_id": id, "error": a.DeclineUnknown(subtype).Reason}})
	case tool == "AskUserQuestion" && !line.Cut:
		a.askQuestions(id, input)
	case tool == "ExitPlanMode":
		a.askPlan(driver.Request{ID: id, Tool: tool, Input: input, Cut: line.Cut})
	default:
		a.Ask(driver.Request{
			ID: id, Tool: tool, Action: action(tool, input), Input: input, Cut: line.Cut, Editable: true,
			Reads: a.reads(tool, input), Scope: input.Get("[path,dangerouslyDisableSandbox]").Raw,
			// Claude marks the requests that no earlier answer may cover. An unknown tool of its own could do anything.
			Once: request.Get("[requires_user_interaction,suppress_always_allow_rule,auto_mode_unchecked].#(==true)").Exists() ||
				verbs[tool] == "" && !strings.HasPrefix(tool, mcpPrefix),
		}, func(answer driver.Answer) { a.respond(id, verdict(answer)) })
	}
}

// verdict never carries Claude's permission_suggestions, which would write to the user's settings.
func verdict(answer driver.Answer) object {
	switch {
	case !answer.Allow:
		return object{"behavior": "deny", "message": answer.Reason}
	case answer.Input != nil:
		return object{"behavior": "allow", "updatedInput": answer.Input}
	}
	return object{"behavior": "allow"}
}

func action(tool string, input gjson.Result) string {
	if verb, subject := verbs[tool], driver.Subject(input); verb != "" && subject != "" {
		return verb + " " + subject
	}
	return "use " + tool
}

func (a *agent) askQuestions(id string, input gjson.Result) {
	questions := input.Get("questions").Array()
	a.Interview(id, questions, func(answer driver.Answer, texts []string) {
		result := verdict(answer)
		if answer.Allow {
			answers := object{}
			for i, text := range texts {
				answers[questions[i].Get("question").Str] = text
			}
			result["updatedInput"] = object{"questions": input.Get("questions").Value(), "answers": answers}
		}
		a.respond(id, result)
	})
}

// planChoices are the ways out of plan mode, by the mode that each leads to.
var planChoices = []agents.Choice{
	{ID: asking.ID, Label: "Ask before edits", Allow: true},
	{ID: acceptEdits.ID, Label: "Accept edits", Allow: true},
	{ID: planning.ID, Label: "Keep planning"},
}

// askPlan asks for a plan's approval. If Claude began to plan by itself, that leads back to the user's mode.
func (a *agent) askPlan(r driver.Request) {
	r.Action, r.Once = "leave plan mode and carry out its plan", true
	if a.Mode() == planning {
		r.Choices = planChoices
	}
	a.Ask(r, func(answer driver.Answer) {
		result := verdict(answer)
		if answer.Allow {
			if a.Mode() == planning {
				next, _ := modes.Find(answer.Choice)
				a.ChangedMode(next)
			}
			result["updatedPermissions"] = []object{{"type": "setMode", "mode": a.Mode().ID, "destination": "session"}}
		}
		a.respond(r.ID, result)
	})
}
