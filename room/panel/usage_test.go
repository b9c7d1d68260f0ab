package panel

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/bus/msg"
)

func TestTheRosterShowsEachFacesSetup(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	r.change(func(roster *msg.Roster) {
		claude, codex := &roster.Members[0], &roster.Members[1]
		claude.Mode, claude.Model, claude.Usage = "plan", "opus", msg.Usage{Input: 12000, Output: 345, Cost: 1.234}
		codex.Mode, codex.Unattended, codex.Unheld, codex.Parent, codex.Usage = "full-access", true, true, "claude", msg.Usage{Input: 90}
	})
	page.Wait("#roster [data-face=codex] .danger", "Permissions skipped")
	assert.Equal(t, []string{"plan mode · opus", "full-access mode"}, page.Texts("#roster .setup"))
	assert.Equal(t, []string{"12K tokens · $1.23", "90 tokens"}, page.Texts("#roster .usage"))
	assert.Equal(t, []string{"Writes", "Host", "Permissions skipped", "May write any time", "Child of Claude"}, page.Texts("#roster .tag"))
}

// delegation is a round in which Claude gives Codex an errand.
var delegation = []msg.Event{
	{Type: msg.UserSaid, Round: "r", Text: "Have the tests fixed."},
	{Type: msg.Tool, Round: "e", Face: "codex", Name: "Codex", Role: msg.Errand, Late: true, Text: "shell go test"},
	{Type: msg.Asked, Round: "e", Face: "codex", Name: "Codex", Text: "edit main.go"},
	{Type: msg.Spent, Round: "e", Face: "codex", Usage: msg.Usage{Input: 7}},
	{Type: msg.Failure, Round: "e", Face: "codex", Name: "Codex", Role: msg.Errand, Text: "It crashed."},
	{Type: msg.Reported, Round: "e2", Face: "codex", Name: "Codex", Role: msg.Errand, Text: "Both tests pass now."},
	{Type: msg.FaceSaid, Round: "r", Face: "claude", Name: "Claude", Role: msg.Lead, Text: "Codex has fixed them."},
	{Type: msg.Spent, Round: "r", Face: "claude", Usage: msg.Usage{Input: 1000, Cost: 0.004}},
	{Type: msg.RoundEnd, Round: "r", Usage: msg.Usage{Input: 1000, Cost: 0.004}},
}

func TestARoundShowsItsErrandsAndItsCost(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	r.record(delegation...)
	page.Wait("[data-round=r] .usage", "1K tokens · under $0.01")
	assert.Len(t, page.Texts("#conversation section"), 1)
	assert.Equal(t, []string{
		"Codex, on an errand · shell go test", "Codex asked for permission · edit main.go",
		"Codex, on an errand, failed · It crashed.", "Codex reported back on its errand",
	}, page.Texts(".remark"))
	page.Click("[data-type=reported] summary")
	page.Wait("[data-type=reported] .text", "Both tests pass now.")

	r.record(msg.Event{Type: msg.Spent, Round: "r", Usage: msg.Usage{Output: 500, Cost: 0.1}}, msg.Event{Type: "novel", Role: "novel", Text: "new"})
	page.Wait("[data-type=novel]", "new")
	assert.Equal(t, []string{"1.5K tokens · $0.10"}, page.Texts("#conversation .usage"))
	assert.Empty(t, page.Texts("[data-type=usage]"))
}
