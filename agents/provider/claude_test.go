package provider_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/agents"
	"wireface/agents/agenttest"
)

func TestClaudeSignedOut(t *testing.T) {
	r := newRig(t, "claude")
	r.without("ANTHROPIC_API_KEY")
	r.start().requireFails("hi", agents.SignedOut, "claude auth login")
}

func TestClaudeOwnTurnIsNotAReply(t *testing.T) {
	r := newRig(t, "claude").start()
	r.begin(`tool Bash {"command":"until test -e go; do sleep 0.05; done","run_in_background":true}`).allowAll().reply()

	own, finish := make(chan struct{}), make(chan struct{})
	r.setScript(func(c *agenttest.Call) {
		if c.Prompt == "hi" {
			obey(c)
			return
		}
		c.Say("The build ")
		close(own)
		c.Wait(finish)
		c.Say("is done.")
	})
	agenttest.WriteFile(t, r.inFolder("go"), "")
	receive(t, own)
	turn := r.begin("hi")
	receive(t, turn.alive)
	close(finish)
	assert.Equal(t, "Hello there.", turn.reply())
	assert.Contains(t, r.noticed(), "background work: The build is done.")
}

func TestClaudeKeepsItsWorkThroughAUsageLimit(t *testing.T) {
	r := newRig(t, "claude").start()
	var limited atomic.Bool
	r.setScript(func(c *agenttest.Call) {
		if c.AfterTool && !limited.Swap(true) {
			c.Fail(http.StatusTooManyRequests)
		} else {
			obey(c)
		}
	})
	assert.Equal(t, "On it.\n\nDone.", r.begin("run touch x").allow().reply())
	assert.Contains(t, r.noticed(), "is retrying")
}

func TestClaudeSubagentAsksAndIsNotHeard(t *testing.T) {
	r := newRig(t, "claude").start()
	turn := r.begin(`tool Agent {"description":"Work","prompt":"run touch x","run_in_background":false}`).allow()
	assert.Equal(t, "Done.", turn.reply())
	assert.FileExists(t, r.inFolder("x"))
}
