package claude

import (
	"context"
	"time"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

// usageLimit bounds the wait for get_usage, which also asks Claude's service for a plan's limits.
const usageLimit = time.Second

// readEarlierUsage learns the total that a resumed conversation goes on from.
func (a *agent) readEarlierUsage() {
	ctx, cancel := context.WithTimeout(context.Background(), usageLimit)
	defer cancel()
	// Without an answer, count does with less.
	_, _ = a.controlThen(ctx, object{"subtype": "get_usage", "skip_behaviors": true}, func(response gjson.Result) {
		if session := response.Get("response.session"); session.Exists() && a.spent == nil {
			a.spent = total(session, "model_usage")
		}
	})
}

// count reports what a result adds to the running total, which covers subagents too.
func (a *agent) count(result gjson.Result) {
	now := total(result, "modelUsage")
	switch {
	case *now == agents.Usage{}: // as in the result of a crash
		return
	case a.spent == nil:
		turn := result.Get("usage")
		a.Spend(agents.Usage{
			Input:  sum(turn.Get("[input_tokens,cache_read_input_tokens,cache_creation_input_tokens]")),
			Output: turn.Get("output_tokens").Int(),
		})
	default:
		a.Spend(driver.Since(*a.spent, *now))
	}
	a.spent = now
}

func total(report gjson.Result, byModel string) *agents.Usage {
	u := &agents.Usage{Cost: report.Get("total_cost_usd").Float()}
	for _, model := range report.Get(byModel).Map() {
		u.Input += sum(model.Get("[inputTokens,cacheReadInputTokens,cacheCreationInputTokens]"))
		u.Output += model.Get("outputTokens").Int()
	}
	return u
}

func sum(numbers gjson.Result) (n int64) {
	for _, number := range numbers.Array() {
		n += number.Int()
	}
	return n
}
