package agenttest

import (
	"cmp"
	"crypto/rand"

	"github.com/tidwall/gjson"
)

// Turn is one prompt to a fake ACP agent. It ends when the script returns.
type Turn struct {
	Prompt, Model string
	// Mode is the mode that the client set last, or "id=value" for a config option.
	Mode string
	// Args are the process's arguments, up to those that FakeACP returned.
	Args []string
	// Usage is for the script to set.
	Usage map[string]any
	// Cancelled is closed when the client interrupts the turn or goes away.
	Cancelled <-chan struct{}
	// StopReason is "end_turn" unless the script changes it.
	StopReason string

	fake    *fake
	gone    <-chan struct{}
	failure object
}

// Say streams each chunk as reply text.
func (t *Turn) Say(chunks ...string) {
	for _, chunk := range chunks {
		t.Update(object{"sessionUpdate": "agent_message_chunk", "content": object{"type": "text", "text": chunk}})
	}
}

// Update sends any session update.
func (t *Turn) Update(update map[string]any) {
	t.fake.send(object{"method": "session/update", "params": object{"sessionId": FakeSession, "update": update}})
}

// Ask requests permission to run a command. It returns the kind of the chosen option, such as
// "allow_once" or "reject_once", or "cancelled".
func (t *Turn) Ask(command string) string {
	return t.AskFor(object{"toolCallId": rand.Text(), "kind": "execute", "title": "Something harmless", "rawInput": object{"command": command}},
		"allow_always", "allow_once", "reject_always", "reject_once")
}

// AskFor is Ask for any tool call, with options of these kinds.
func (t *Turn) AskFor(toolCall map[string]any, kinds ...string) string {
	var options []object
	for _, kind := range kinds {
		options = append(options, object{"optionId": kind, "kind": kind, "name": kind})
	}
	outcome := t.Request("session/request_permission", object{"sessionId": FakeSession, "toolCall": toolCall, "options": options}).Get("result.outcome")
	return cmp.Or(outcome.Get("optionId").Str, outcome.Get("outcome").Str)
}

// Request sends any request and returns the whole response.
func (t *Turn) Request(method string, params map[string]any) gjson.Result {
	id, responses := rand.Text(), make(chan gjson.Result, 1)
	t.fake.waiting.Store(id, responses)
	t.fake.send(object{"id": id, "method": method, "params": params})
	select {
	case response := <-responses:
		return response
	case <-t.gone:
		return gjson.Result{}
	}
}

// Write puts bytes on the agent's output as they are.
func (t *Turn) Write(b []byte) (int, error) { return t.fake.conn.Write(b) }

// Fail makes the turn end with a JSON-RPC error.
func (t *Turn) Fail(code int, message string) { t.failure = object{"code": code, "message": message} }

// Crash makes the agent's process exit with an error.
func (t *Turn) Crash() { t.fake.conn.Close() }
