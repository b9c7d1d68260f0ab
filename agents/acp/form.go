package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// form answers an elicitation. Each of its fields is put to the user as a question of its own.
func (a *Agent) form(ctx context.Context, params gjson.Result) map[string]any {
	if !a.Working() {
		return map[string]any{"action": "cancel"}
	}
	content, answer := a.fill(ctx, params)
	switch {
	case answer.Withdrawn:
		return map[string]any{"action": "cancel"}
	case !answer.Allow:
		return map[string]any{"action": "decline"}
	}
	return map[string]any{"action": "accept", "content": content}
}

func (a *Agent) fill(ctx context.Context, params gjson.Result) (content map[string]any, answer driver.Answer) {
	message, fields := params.Get("message").Str, params.Get("requestedSchema.properties")
	if r, ok := approval(message, fields); ok {
		return map[string]any{"value": approve}, a.await(ctx, r)
	}
	types := fields.Get("@values.#.type").Array()
	if len(types) == 0 || slices.ContainsFunc(types, func(t gjson.Result) bool { return t.Str != "string" && t.Str != "boolean" }) {
		answer = a.DeclineForm()
		a.Explain(answer)
		return nil, answer
	}
	content = map[string]any{}
	fields.ForEach(func(name, field gjson.Result) bool {
		r := driver.Request{
			ID: rand.Text(), Tool: "question", Question: true, Input: field, Choices: offered(field),
			Action: strings.TrimSpace(message + " " + cmp.Or(field.Get("title").Str, field.Get("description").Str)),
		}
		answer = a.await(ctx, r)
		if answer.Allow && len(r.Choices) > 0 && answer.Choice == "" {
			// The field has no room for other words.
			a.Tell("To your question, the user said: " + answer.Text)
			answer.Allow = false
		}
		if content[name.Str] = cmp.Or(answer.Choice, answer.Text); field.Get("type").Str == "boolean" {
			content[name.Str] = answer.Choice == "yes"
		}
		return answer.Allow
	})
	return content, answer
}

// offered returns the values that a field can take, or none if it takes any text.
func offered(field gjson.Result) []agents.Choice {
	if field.Get("type").Str == "boolean" {
		return []agents.Choice{{ID: "yes", Label: "Yes", Allow: true}, {ID: "no", Label: "No"}}
	}
	var all []agents.Choice
	for _, o := range slices.Concat(field.Get("enum").Array(), field.Get("oneOf").Array()) {
		value := cmp.Or(o.Str, o.Get("const").Str)
		all = append(all, agents.Choice{ID: value, Label: driver.Brief(cmp.Or(o.Get("title").Str, value)), Allow: true})
	}
	return all
}

const approve = "Approve"

// approval recognises the form in which Oh My Pi asks to use a tool. Its other choices grant more.
func approval(message string, fields gjson.Result) (driver.Request, bool) {
	about, asks := strings.CutPrefix(message, "Allow tool: ")
	tool, details, _ := strings.Cut(about, "\n")
	input, _ := sjson.Set("{}", "details", details) // fails only for a bad path
	r := driver.Request{ID: rand.Text(), Tool: tool, Action: "use " + driver.Brief(about), Input: gjson.Parse(input), Once: true}
	return r, asks && len(fields.Map()) == 1 && fields.Get(`value.enum.#(=="`+approve+`")`).Exists()
}
