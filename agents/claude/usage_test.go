package claude

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/driver"
)

func TestUsageAfterAResumeWithAnUnknownTotal(t *testing.T) {
	var spent []agents.Usage
	a := &agent{Driver: &driver.Driver{Config: agents.Config{Spent: func(u agents.Usage) { spent = append(spent, u) }}}}
	for _, result := range []string{
		`{"total_cost_usd":5,"usage":{"input_tokens":1,"cache_read_input_tokens":2,"output_tokens":4},"modelUsage":{"a":{"inputTokens":900,"outputTokens":90}}}`,
		`{"total_cost_usd":0,"modelUsage":{}}`,
		`{"total_cost_usd":7,"modelUsage":{"a":{"inputTokens":910,"outputTokens":91},"b":{"cacheCreationInputTokens":20,"outputTokens":2}}}`,
	} {
		a.count(gjson.Parse(result))
	}
	assert.Equal(t, []agents.Usage{{Input: 3, Output: 4}, {Input: 30, Output: 3, Cost: 2}}, spent)
}
