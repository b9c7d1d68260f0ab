package driver

import "wireface/agents"

// Spend reports usage that has not been reported before.
func (d *Driver) Spend(u agents.Usage) {
	if d.Config.Spent != nil && u != (agents.Usage{}) {
		d.Config.Spent(u)
	}
}

// Since returns what a running total has gained on an earlier one. A total that has fallen has begun again.
func Since(earlier, total agents.Usage) agents.Usage {
	if total.Input < earlier.Input || total.Output < earlier.Output {
		return total
	}
	return agents.Usage{Input: total.Input - earlier.Input, Output: total.Output - earlier.Output, Cost: max(0, total.Cost-earlier.Cost)}
}
