package driver

import (
	"context"
	"encoding/json"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents"
)

var (
	asking = agents.Mode{ID: "ask", Freedom: agents.Asks}
	plan   = agents.Mode{ID: "plan", Freedom: agents.ReadOnly}
	always = agents.Decision{Allow: true, Always: true}
	build  = Request{Tool: "shell", Action: "run make"}
)

// user answers with the next of their decisions, and denies when those run out.
type user struct {
	*Driver
	decisions []agents.Decision
	asked     []agents.Request
}

func newUser(mode agents.Mode, decisions ...agents.Decision) *user {
	u := &user{decisions: decisions}
	u.Driver = &Driver{policy: policy{mode: mode, grants: map[string]bool{}}, requests: map[string]context.CancelFunc{}}
	u.Config.Ask = func(_ context.Context, r agents.Request) (decision agents.Decision, _ error) {
		if u.asked = append(u.asked, r); len(u.decisions) > 0 {
			decision, u.decisions = u.decisions[0], u.decisions[1:]
		}
		return decision, nil
	}
	return u
}

// fate is what became of a request.
type fate struct{ asked, allowed bool }

func (u *user) try(r Request) fate {
	before, answers := len(u.asked), make(chan Answer)
	u.Ask(r, func(a Answer) { answers <- a })
	allowed := (<-answers).Allow
	return fate{len(u.asked) > before, allowed}
}

func TestWhatIsSettledUnasked(t *testing.T) {
	read, question := Request{Reads: true}, Request{Question: true}
	for name, c := range map[string]struct {
		mode     agents.Mode
		readOnly bool
		request  Request
		want     fate
	}{
		"an ordinary request":             {asking, false, build, fate{asked: true}},
		"in an agent's read-only mode":    {plan, false, build, fate{asked: true}},
		"in a read-only turn":             {asking, true, build, fate{}},
		"reading in a read-only turn":     {asking, true, read, fate{asked: true}},
		"a question in a read-only turn":  {asking, true, question, fate{asked: true}},
		"auto accept":                     {AutoAccept, false, build, fate{allowed: true}},
		"auto accept in a read-only turn": {AutoAccept, true, build, fate{}},
		"auto accept of reading":          {AutoAccept, true, read, fate{allowed: true}},
		"auto accept of a question":       {AutoAccept, false, question, fate{asked: true}},
		"decline all":                     {DeclineAll, false, build, fate{}},
		"reading under decline all":       {DeclineAll, false, read, fate{asked: true}},
	} {
		u := newUser(c.mode)
		u.policy.readOnly = c.readOnly
		assert.Equal(t, c.want, u.try(c.request), name)
	}
}

func TestAlwaysCoversOnlyTheSameRequest(t *testing.T) {
	u := newUser(asking, always)
	u.try(build)
	assert.Equal(t, "requests to run make", u.asked[0].Always)
	assert.Equal(t, fate{allowed: true}, u.try(build))
	for _, other := range []Request{
		{Tool: "shell", Action: "run make clean"}, {Tool: "other", Action: "run make"},
		{Tool: "shell", Action: "run make", Scope: "/"}, {Tool: "shell", Action: "run make", Once: true},
	} {
		assert.Equal(t, fate{asked: true}, u.try(other), other)
	}

	u.UseMode(plan)
	assert.Equal(t, fate{asked: true}, u.try(build))
	u.UseMode(asking)
	u.policy.readOnly = true
	assert.Equal(t, fate{}, u.try(build))
	u.policy.readOnly = false
	assert.Equal(t, fate{allowed: true}, u.try(build))
}

func TestAlwaysIsNotKept(t *testing.T) {
	for name, c := range map[string]struct {
		mode     agents.Mode
		request  Request
		decision agents.Decision
	}{
		"with a denial":       {asking, build, agents.Decision{Always: true}},
		"with edited input":   {asking, build, agents.Decision{Allow: true, Always: true, Input: json.RawMessage(`{}`)}},
		"for once":            {asking, Request{Once: true}, always},
		"for a question":      {asking, Request{Question: true}, always},
		"in a read-only mode": {plan, build, always},
	} {
		u := newUser(c.mode, c.decision)
		u.try(c.request)
		assert.Empty(t, u.policy.grants, name)
	}
}

func TestGrantsAreBounded(t *testing.T) {
	u := newUser(asking, always)
	for i := range maxGrants {
		u.grant(Request{Action: strconv.Itoa(i)})
	}
	u.try(build)
	assert.Empty(t, u.asked[0].Always)
	assert.Equal(t, fate{asked: true}, u.try(build))
}

func TestUnknownModeNamesTheKnownOnes(t *testing.T) {
	_, err := CLI{Title: "Hal"}.FindMode(agents.Modes{asking, plan}, "yolo")
	assert.EqualError(t, err, `Hal cannot run in the mode "yolo". Set backend.permission_mode to ask or plan.`)
}

func TestInterview(t *testing.T) {
	questions := gjson.Parse(`[{"question":"Which?","options":[{"label":"A"},{"label":"B"}]},{"question":"Why?"}]`).Array()
	interview := func(u *user) (answer Answer, texts []string) {
		done := make(chan struct{})
		u.Interview("1", questions, func(a Answer, all []string) {
			answer, texts = a, all
			close(done)
		})
		<-done
		return answer, texts
	}

	u := newUser(AutoAccept, agents.Decision{Allow: true, Choice: "2", Message: "Quickly"}, agents.Decision{Allow: true, Message: "Because"})
	answer, texts := interview(u)
	assert.True(t, answer.Allow)
	assert.Equal(t, []string{"B. Quickly", "Because"}, texts)
	assert.Equal(t, []agents.Choice{{ID: "1", Label: "A", Allow: true}, {ID: "2", Label: "B", Allow: true}}, u.asked[0].Choices)

	u = newUser(asking, agents.Decision{Message: "Neither"})
	answer, texts = interview(u)
	require.False(t, answer.Allow)
	assert.Contains(t, answer.Reason, "Neither")
	assert.Empty(t, texts)
	assert.Len(t, u.asked, 1)
}

func TestSince(t *testing.T) {
	earlier := agents.Usage{Input: 100, Output: 10, Cost: 1}
	assert.Equal(t, agents.Usage{Input: 50, Output: 5, Cost: 2}, Since(earlier, agents.Usage{Input: 150, Output: 15, Cost: 3}))
	assert.Equal(t, agents.Usage{Input: 7, Output: 1}, Since(earlier, agents.Usage{Input: 7, Output: 1}))
}

func TestBackgroundWorkYieldsToAnotherWriter(t *testing.T) {
	u, displaced := newUser(AutoAccept), false
	u.Config.Displaced = func() bool { return displaced }
	for _, displaced = range []bool{false, true} {
		answer, settled := u.settle(build)
		require.True(t, settled)
		assert.Equal(t, !displaced, answer.Allow)
	}
}
