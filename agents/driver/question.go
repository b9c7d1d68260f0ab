package driver

import (
	"cmp"
	"context"
	"strconv"

	"github.com/tidwall/gjson"

	"wireface/agents"
)

// Interview puts an agent's questions to the user, one after another, and returns at once. Each is
// an object with its "question" and any "options", which have a "label". It calls reply once, from
// another goroutine: with an allow and the text of every answer, or with the first refusal.
func (d *Driver) Interview(id string, questions []gjson.Result, reply func(a Answer, texts []string)) {
	var texts []string
	d.open(id, func(ctx context.Context) Answer {
		for _, q := range questions {
			r := Request{Tool: "question", Action: q.Get("question").Str, Input: q, Question: true}
			labels := map[string]string{}
			for i, label := range q.Get("options.#.label").Array() {
				choice := agents.Choice{ID: strconv.Itoa(i + 1), Label: label.Str, Allow: true}
				r.Choices, labels[choice.ID] = append(r.Choices, choice), choice.Label
			}
			answer := d.ask(ctx, r)
			if !answer.Allow {
				texts = nil
				return answer
			}
			text := cmp.Or(labels[answer.Choice], answer.Text)
			if answer.Choice != "" && answer.Text != "" {
				text += ". " + answer.Text
			}
			texts = append(texts, text)
		}
		return Answer{Allow: true}
	}, func(a Answer) { reply(a, texts) })
}
