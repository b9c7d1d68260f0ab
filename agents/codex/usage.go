package codex

import (
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// count reports the tokens of each thread, subagents included. Codex gives no cost. A thread's total
// may include an earlier run or a parent's, so of its first report only the last call counts, and
// not even that if the report only repeats what was saved.
func (a *agent) count(method string, params gjson.Result) {
	thread := params.Get("threadId").Str
	earlier, started := a.totals[thread]
	switch {
	case method == "turn/started" && !started:
		a.totals[thread] = nil
	case method == "thread/tokenUsage/updated":
		total := tokens(params.Get("tokenUsage.total"))
		if earlier != nil {
			a.Spend(driver.Since(*earlier, total))
		} else if started {
			a.Spend(tokens(params.Get("tokenUsage.last")))
		}
		a.totals[thread] = &total
	}
}

func tokens(counts gjson.Result) agents.Usage {
	return agents.Usage{Input: counts.Get("inputTokens").Int(), Output: counts.Get("outputTokens").Int()}
}
