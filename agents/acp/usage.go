package acp

import (
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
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
	tokens agents.Usage
	cost   float64
	// resumed tells that the next cost includes what earlier runs have reported.
	resumed bool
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
		u, a.meter.tokens = driver.Since(a.meter.tokens, u), u
		a.mu.Unlock()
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
	a.meter.cost, a.meter.resumed = amount, false
	a.mu.Unlock()
	if !before.resumed {
		a.Spend(agents.Usage{Cost: max(0, amount-before.cost)})
	}
}
