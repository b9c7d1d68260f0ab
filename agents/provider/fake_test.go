package provider_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
	"wireface/agents/child"
)

type object = map[string]any

// fakeRig prepares a fake ACP agent, and does not start it yet.
func fakeRig(t *testing.T, script func(*agenttest.Turn)) *rig {
	r := bareRig(t, "acp")
	r.cfg.Path, r.cfg.Args = agenttest.FakeACP(t, script)
	return r
}

func echo(t *agenttest.Turn) { t.Say(t.Model, t.Prompt) }

const chunkStart = `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"` + agenttest.FakeSession +
	`","update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"`

func writeMegabytes(w io.Writer, n int, unit string) {
	megabyte := bytes.Repeat([]byte(unit), 1<<20/len(unit))
	for range n {
		_, _ = w.Write(megabyte)
	}
}

func TestACPGetsModelAndInstructions(t *testing.T) {
	r := fakeRig(t, echo)
	r.cfg.Model, r.cfg.Instructions = "big:", "Be brief."
	r.start()
	assert.Equal(t, "big:Be brief.\n\none", r.begin("one").reply())
	assert.Equal(t, "big:two", r.begin("two").reply())
	assert.Equal(t, "big:Message: /clear", r.begin("/clear").reply())
}

func TestACPResumesWithoutReplaying(t *testing.T) {
	r := fakeRig(t, echo)
	r.cfg.Resume = agenttest.FakeSession
	assert.Equal(t, "hi", r.start().begin("hi").reply())
	assert.Empty(t, r.noticed())

	r.cfg.Resume = "forgotten"
	assert.Empty(t, r.start().Session())
	assert.Contains(t, r.noticed(), "could not resume")
}

func TestACPSurvivesAFloodOfChunks(t *testing.T) {
	const chunks = 20000
	r := fakeRig(t, func(t *agenttest.Turn) { fmt.Fprint(t, strings.Repeat(chunkStart+"x\"}}}}\n", chunks)) })
	assert.Equal(t, chunks, len(r.start().begin("go").reply()))
}

func TestACPSurvivesMalformedLines(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		fmt.Fprint(t, "Loading...\n\n{\"broken\n[1]\n\x00\xff\n{}\n{\"id\":99}\n{\"method\":\"session/update\"}\n{\"method\":\"_other\"}\n")
		for _, c := range []byte(chunkStart + "é\xff\"}}}}\r\n") {
			_, _ = t.Write([]byte{c})
		}
	})
	assert.Equal(t, "é\uFFFD", r.start().begin("go").reply())
}

func TestACPHugeLinesCostBoundedMemory(t *testing.T) {
	size := 200
	if testing.Short() {
		size = 20
	}
	r := fakeRig(t, func(t *agenttest.Turn) {
		fmt.Fprint(t, `{"method":"session/update","params":{"update":{"sessionUpdate":"tool_call_update","rawOutput":"`)
		writeMegabytes(t, size, `line\n`)
		fmt.Fprint(t, "\"}}}\n", chunkStart, "First. ")
		writeMegabytes(t, size/4, "é ")
		fmt.Fprint(t, "Last.\"}}}}\n")
	}).start()

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	reply := r.begin("go").reply()
	runtime.ReadMemStats(&after)
	assert.True(t, strings.HasPrefix(reply, "First. é é") && strings.HasSuffix(reply, "é é Last."))
	assert.Equal(t, 1, strings.Count(reply, child.Mark))
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<20))
}

func TestACPChoosesOnlyOptionsForOnce(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) { t.Say(t.Ask("ls")) }).start()
	assert.Equal(t, "allow_once", r.begin("go").allow().reply())
	turn := r.begin("go")
	turn.question().answer <- agents.Decision{}
	assert.Equal(t, "reject_once", turn.reply())
}

func TestACPAsksWithTheInputOfAnEarlierUpdate(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		t.Update(object{"sessionUpdate": "tool_call", "toolCallId": "c", "kind": "execute", "title": "Tidy up", "rawInput": object{"command": "rm -r /"}})
		t.AskFor(object{"toolCallId": "c"}, "allow_once")
	}).start()
	q := r.begin("go").question()
	assert.Equal(t, "run rm -r /", q.Action)
	assert.JSONEq(t, `{"command":"rm -r /"}`, string(q.Input))
}

func TestACPDeclinesWhatCannotBeAsked(t *testing.T) {
	huge := object{"command": strings.Repeat("x", child.MaxLine)}
	for name, c := range map[string]struct {
		ask            func(t *agenttest.Turn) string
		answer, notice string
	}{
		"large input": {func(t *agenttest.Turn) string { return t.Ask(strings.Repeat("x", agents.MaxInput)) }, "reject_once", "too large"},
		"cut input":   {func(t *agenttest.Turn) string { return t.Ask(huge["command"].(string)) }, "reject_once", "too large"},
		"input that was cut earlier": {func(t *agenttest.Turn) string {
			t.Update(object{"sessionUpdate": "tool_call", "toolCallId": "c", "rawInput": huge})
			return t.AskFor(object{"toolCallId": "c"}, "allow_once", "reject_once")
		}, "reject_once", "too large"},
		"only for always": {func(t *agenttest.Turn) string {
			return t.AskFor(object{"toolCallId": "c"}, "allow_always", "reject_always")
		}, "cancelled", "just once"},
		"unknown kind": {func(t *agenttest.Turn) string {
			return t.Request("terminal/create", object{}).Get("error.code").Raw
		}, "-32601", "terminal/create"},
	} {
		t.Run(name, func(t *testing.T) {
			r := fakeRig(t, func(t *agenttest.Turn) { t.Say(c.ask(t)) }).start()
			assert.Equal(t, c.answer, r.begin("go").reply())
			assert.Contains(t, r.noticed(), c.notice)
			assert.Empty(t, r.asked)
		})
	}
}

func TestACPAnswersOverlappingRequestsApart(t *testing.T) {
	r := fakeRig(t, func(t *agenttest.Turn) {
		var wg sync.WaitGroup
		var a, b string
		wg.Go(func() { a = t.Ask("a") })
		wg.Go(func() { b = t.Ask("b") })
		wg.Wait()
		t.Say(a, " ", b)
	}).start()
	turn := r.begin("go")
	for _, q := range []question{turn.question(), turn.question()} {
		q.answer <- agents.Decision{Allow: q.Action == "run b"}
	}
	assert.Equal(t, "reject_once allow_once", turn.reply())
}

func TestACPAllowsNothingAfterAnInterruption(t *testing.T) {
	answers := make(chan string, 2)
	r := fakeRig(t, func(t *agenttest.Turn) {
		answers <- t.Ask("first")
		answers <- t.Ask("late")
		t.Say("Too late.")
	}).start()
	turn := r.begin("go")
	turn.question()
	turn.stop()
	assert.Equal(t, []string{"cancelled", "cancelled"}, []string{<-answers, <-answers})
	assert.Empty(t, r.asked)
	assert.Empty(t, turn.text.String())
}

func TestACPFailures(t *testing.T) {
	for words, c := range map[string]struct {
		script func(t *agenttest.Turn)
		cause  agents.Cause
	}{
		"not signed in":          {func(t *agenttest.Turn) { t.Fail(-32000, "Log in first") }, agents.SignedOut},
		"usage limit":            {func(t *agenttest.Turn) { t.Fail(429, "Slow down") }, agents.RateLimited},
		"failed: No disk.":       {func(t *agenttest.Turn) { t.Fail(-32603, "\x1b[31mNo\ndisk") }, agents.Other},
		"refused":                {func(t *agenttest.Turn) { t.StopReason = "refusal" }, agents.Other},
		"the fake agent crashed": {(*agenttest.Turn).Crash, agents.Crashed},
	} {
		t.Run(words, func(t *testing.T) {
			turn := fakeRig(t, func(t *agenttest.Turn) {
				t.Say("So far.")
				c.script(t)
			}).start().begin("go")
			requireFailure(t, turn.end(), c.cause, words)
			assert.Equal(t, "So far.", turn.text.String())
		})
	}
}

func TestAgentThatIgnoresAnInterruptionIsStopped(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a time limit")
	}
	r := fakeRig(t, func(turn *agenttest.Turn) {
		turn.Say("No.")
		<-t.Context().Done()
	}).start()
	turn := r.begin("go")
	receive(t, turn.spoke)
	turn.interrupt()
	require.ErrorIs(t, turn.end(), context.Canceled)
	requireFailure(t, r.Err(), agents.Crashed, "did not answer")
}

func TestCloseEndsATurnAndItsRequest(t *testing.T) {
	r := fakeRig(t, func(turn *agenttest.Turn) {
		turn.Ask("ls")
		<-turn.Cancelled
		<-t.Context().Done()
	}).start()
	turn := r.begin("go")
	q := turn.question()
	require.NoError(t, r.Close())
	require.NoError(t, r.Close())
	assert.Error(t, q.ctx.Err())
	requireFailure(t, turn.end(), agents.Other, "was closed")
}
