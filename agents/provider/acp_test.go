package provider_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
)

// sessionIn returns a session's modes and models in the older form, or as config options.
func sessionIn(current string, asOptions bool) object {
	var modes []object
	for _, id := range []string{"careful", "yolo", "plan", "read-only"} {
		modes = append(modes, object{map[bool]string{false: "id", true: "value"}[asOptions]: id, "name": id})
	}
	if !asOptions {
		return object{"modes": object{"currentModeId": current, "availableModes": modes}, "models": object{"availableModels": []object{{"modelId": "big"}}}}
	}
	return object{"configOptions": []object{
		{"id": "how", "category": "mode", "currentValue": current, "options": modes},
		{"id": "which", "category": "model", "options": []object{{"group": "ours", "options": []object{{"value": "big"}}}}},
	}}
}

// modalRig prepares a fake that starts in "careful", was saved in "yolo", and replies with its mode.
func modalRig(t *testing.T, asOptions bool) *rig {
	r := bareRig(t, "acp")
	r.cfg.Path, r.cfg.Args = agenttest.Fake{New: sessionIn("careful", asOptions), Loaded: sessionIn("yolo", asOptions), Script: func(t *agenttest.Turn) {
		if mode, ok := strings.CutPrefix(t.Prompt, "become "); ok && asOptions {
			t.Update(object{"sessionUpdate": "config_option_update", "configOptions": sessionIn(mode, true)["configOptions"]})
		} else if ok {
			t.Update(object{"sessionUpdate": "current_mode_update", "currentModeId": mode})
		}
		t.Say("[MODE_UPDATE] "+t.Mode, t.Mode)
	}}.Listen(t)
	return r
}

func TestACPModesAreTheAgents(t *testing.T) {
	for prefix, asOptions := range map[string]bool{"": false, "how=": true} {
		r := modalRig(t, asOptions)
		changes := make(chan string, 10)
		r.cfg.Resume, r.cfg.ModeChanged = agenttest.FakeSession, func(id string) { changes <- id }
		offer := r.start().Offer()
		var modes []string
		for _, m := range offer.Modes {
			modes = append(modes, m.ID+":"+m.Freedom.String())
		}
		assert.Equal(t, []string{
			"default:asks", "read-only:read-only", "careful:asks", "yolo:unasked", "plan:read-only", "own-read-only:read-only", "auto-accept:unasked",
		}, modes)
		assert.Equal(t, []string{"big"}, offer.Models)
		assert.True(t, offer.Unheld)
		assert.Equal(t, prefix+"careful", r.begin("hi").reply(), "not the mode that it was saved in")

		require.NoError(t, r.SetMode(t.Context(), "yolo"))
		assert.Equal(t, prefix+"careful", r.beginPrompt(agents.Prompt{Text: "become plan", ReadOnly: true}).reply())
		assert.Equal(t, prefix+"yolo", r.begin("hi").reply())
		assert.Empty(t, changes)

		r.begin("become plan").reply()
		assert.Equal(t, "plan", receive(t, changes))
		requireFailure(t, r.SetMode(t.Context(), "reckless"), agents.Other, "yolo")

		r.cfg.Mode = "own-read-only"
		assert.Equal(t, prefix+"read-only", r.start().begin("hi").reply())
	}
}

func TestACPOffersFurtherOptionsThatDoNotLast(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		var options []object
		for i, kind := range []string{"allow_always", "allow_once", "allow_once", "reject_once", "reject_once", "reject_always"} {
			options = append(options, object{"optionId": string(rune('a' + i)), "kind": kind, "name": kind})
		}
		t.Say(t.Request("session/request_permission", object{"toolCall": object{"title": "Plan"}, "options": options}).Get("result.outcome.optionId").Str)
	}).start()
	for want, decision := range map[string]agents.Decision{"b": {Allow: true}, "c": {Allow: true, Choice: "c"}, "d": {Choice: "c"}, "e": {Choice: "e"}} {
		turn := r.begin("go")
		q := turn.question()
		assert.Equal(t, []agents.Choice{{ID: "c", Label: "allow_once", Allow: true}, {ID: "e", Label: "reject_once"}}, q.Choices)
		assert.Empty(t, q.Always, "a title says too little")
		q.answer <- decision
		assert.Equal(t, want, turn.reply())
	}
}

func TestACPAlwaysKeepsToItsFolder(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		t.AskFor(object{"kind": "execute", "rawInput": object{"command": "git clean -f", "cwd": t.Prompt}}, "allow_once", "reject_once")
	}).start()
	turn := r.begin("here")
	turn.question().answer <- agents.Decision{Allow: true, Always: true}
	turn.reply()
	assert.False(t, r.begin("here").denyAll())
	assert.True(t, r.begin("there").denyAll())
}

func TestACPReadOnlyTurnEndsWithItself(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) { t.Say(t.Prompt, " ", t.Ask("ls")) })
	r.cfg.Mode = "auto-accept"
	assert.Equal(t, "one reject_once", r.start().beginPrompt(agents.Prompt{Text: "one", ReadOnly: true}).reply())
	assert.Equal(t, "two allow_once", r.begin("two").reply())
}

func TestACPUsage(t *testing.T) {
	cost := 0.0
	r := fakeRig(t, func(t *agenttest.Turn) {
		cost++
		t.Update(object{"sessionUpdate": "usage_update", "cost": object{"amount": cost, "currency": "USD"}})
		t.Usage = object{"inputTokens": 70, "cachedReadTokens": 30, "outputTokens": 7, "thoughtTokens": 3, "totalTokens": 110}
	})
	spent := r.metered()
	r.start().begin("hi").reply()
	r.begin("hi").reply()
	assert.InDelta(t, 2, spent.require(t, 2), 1e-9)

	// The first total after a resume cannot be told from what was counted before.
	r.cfg.Resume = r.Session()
	r.start().begin("hi").reply()
	r.begin("hi").reply()
	assert.InDelta(t, 3, spent.require(t, 4), 1e-9)
}

func elicit(t *agenttest.Turn, message string, fields object) string {
	form := object{"mode": "form", "message": message, "requestedSchema": object{"type": "object", "properties": fields}}
	return t.Request("elicitation/create", form).Get("result").Raw
}

func TestACPFormsAreQuestions(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		t.Say(elicit(t, "Paint it.", object{
			"a": object{"type": "string", "title": "Which?", "enum": []string{"red", "blue"}}, "b": object{"type": t.Prompt}, "c": object{"type": "boolean"},
		}))
	})
	r.cfg.Mode = "auto-accept"
	turn := r.start().begin("string")
	q := turn.question()
	assert.True(t, q.Question)
	assert.Equal(t, "Paint it. Which?", q.Action)
	q.answer <- agents.Decision{Allow: true, Choice: q.Choices[1].ID}
	turn.question().answer <- agents.Decision{Allow: true, Message: "Twice"}
	turn.question().answer <- agents.Decision{Allow: true, Choice: "yes"}
	assert.JSONEq(t, `{"action":"accept","content":{"a":"blue","b":"Twice","c":true}}`, turn.reply())

	assert.JSONEq(t, `{"action":"decline"}`, r.begin("array").reply())
	assert.Contains(t, r.noticed(), "cannot show forms")
}

func TestOhMyPi(t *testing.T) {
	const accepted, declined = `{"action":"accept","content":{"value":"Approve"}}`, `{"action":"decline"}`
	r := bareRig(t, "omp")
	r.cfg.Path, r.cfg.Args = agenttest.FakeACP(t, func(t *agenttest.Turn) {
		if t.Prompt == "args" {
			t.Say(strings.Join(t.Args, " "))
			return
		}
		options := []string{"Approve write for this session", "Approve", "Deny"}
		t.Say(elicit(t, "Allow tool: write\nPath: note", object{"value": object{"type": "string", "enum": options}}))
	})
	assert.Equal(t, "acp --approval-mode always-ask", r.start().begin("args").reply())
	turn := r.begin("go")
	q := turn.question()
	assert.Equal(t, "use write Path: note", q.Action)
	assert.Empty(t, q.Choices)
	q.answer <- agents.Decision{}
	assert.JSONEq(t, declined, turn.reply())
	assert.JSONEq(t, accepted, r.begin("go").allow().reply())

	require.NoError(t, r.SetMode(t.Context(), "full"))
	assert.JSONEq(t, declined, r.beginPrompt(agents.Prompt{Text: "go", ReadOnly: true}).reply())
	assert.JSONEq(t, accepted, r.begin("go").reply())

	require.ErrorIs(t, r.SetMode(t.Context(), "write"), agents.ErrRestart)
	r.cfg.Mode = "write"
	assert.Equal(t, "acp --approval-mode write", r.start().begin("args").reply())
	assert.True(t, r.Offer().Unheld)
}
