package acp

import (
	"github.com/tidwall/gjson"

	"wireface/agents"
)

// Counting is what an agent's reports of usage cover.
type Counting int

// The ways to count.
const (
	// PerTurn is the protocol's way.
	PerTurn Counting = iota
	// PerRun counts from the start of the process.
	PerRun
	// Elsewhere leaves tokens and cost to a better source.
	Elsewhere
)

// meter holds the agent's running totals.
type meter struct {
	total agents.Usage
	// resumed tells that the next cost includes what earlier runs have reported.
	resumed bool
}

// Spend reports usage.
func (a *Agent) Spend(u agents.Usage) {
	if a.Config.Spent != nil && u != (agents.Usage{}) {
		a.Config.Spent(u)
	}
}

// spendTokens reports the usage in the answer to a prompt.
func (a *Agent) spendTokens(usage gjson.Result) {
	if !usage.IsObject() || a.row.Tokens == Elsewhere {
		return
	}
	// Agents differ in whether input includes the cached tokens and output the thoughts. The total tells.
	total, output := usage.Get("totalTokens").Int(), usage.Get("outputTokens").Int()
	input := max(usage.Get("inputTokens").Int(), total-output-usage.Get("thoughtTokens").Int())
	u := agents.Usage{Input: input, Output: max(output, total-input)}
	if a.row.Tokens == PerRun {
		a.mu.Lock()
		seen := a.meter.total
		a.meter.total.Input, a.meter.total.Output = u.Input, u.Output
		a.mu.Unlock()
		u = agents.Usage{Input: max(0, u.Input-seen.Input), Output: max(0, u.Output-seen.Output)}
	}
	a.Spend(u)
}

// spendMoney reports what the cost of the whole conversation has grown by.
func (a *Agent) spendMoney(cost gjson.Result) {
	if cost.Get("currency").Str != "USD" || a.row.Tokens == Elsewhere {
		return
	}
	a.mu.Lock()
	before, amount := a.meter, cost.Get("amount").Float()
	a.meter.total.Cost, a.meter.resumed = amount, false
	a.mu.Unlock()
	if !before.resumed {
		a.Spend(agents.Usage{Cost: max(0, amount-before.total.Cost)})
	}
}
