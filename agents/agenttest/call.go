package agenttest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// Call is one request to the model. A script answers it with any number of Say and then at most one
// Shell or Tool, or else with Fail.
type Call struct {
	// Prompt is the user's latest text.
	Prompt string
	// AfterTool tells that a tool has ended since that prompt, and Result is what it gave.
	AfterTool bool
	Result    string
	// Body is the whole request, with the system prompt and the history.
	Body string

	api    api
	w      http.ResponseWriter
	gone   <-chan struct{}
	id     string // set once the stream has begun
	text   strings.Builder
	tool   *toolCall
	failed bool
}

type toolCall struct {
	id, name string
	input    string // JSON
}

// api is the wire format of one model API.
type api interface {
	read(c *Call, request gjson.Result)
	shell(command string) (tool string, input map[string]any)
	begin(c *Call)
	say(c *Call, chunk string)
	end(c *Call)
}

type object = map[string]any

// Say streams each chunk as reply text.
func (c *Call) Say(chunks ...string) {
	c.begin()
	for _, chunk := range chunks {
		c.api.say(c, chunk)
		c.text.WriteString(chunk)
	}
}

// Wait blocks until ch yields, and reports false if the agent hung up first. A nil ch waits for that.
func (c *Call) Wait(ch <-chan struct{}) bool {
	select {
	case <-ch:
		return true
	case <-c.gone:
		return false
	}
}

// Shell calls the agent's shell tool. Each agent asks first if the command writes, as "touch x" does.
func (c *Call) Shell(command string) { c.Tool(c.api.shell(command)) }

// Tool calls a tool by the name that this agent gives it. For Codex that may be "namespace.name".
func (c *Call) Tool(name string, input map[string]any) {
	c.tool = &toolCall{id: "call_" + rand.Text(), name: name, input: encode(input)}
}

// Fail answers with an HTTP error.
func (c *Call) Fail(status int) {
	c.failed = true
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	fmt.Fprint(c.w, encode(object{"type": "error", "error": object{"type": "mock_error", "message": http.StatusText(status)}}))
}

func (c *Call) begin() {
	if c.id == "" {
		c.id = "msg_" + rand.Text()
		c.w.Header().Set("Content-Type", "text/event-stream")
		c.api.begin(c)
	}
}

func (c *Call) end() {
	if !c.failed {
		c.begin()
		c.api.end(c)
	}
}

// event sends a server-sent event whose data repeats its name as "type".
func (c *Call) event(name string, data object) {
	data["type"] = name
	fmt.Fprintf(c.w, "event: %s\n", name)
	c.data(encode(data))
}

func (c *Call) data(text string) {
	fmt.Fprintf(c.w, "data: %s\n\n", text)
	c.w.(http.Flusher).Flush()
}

// preamble matches what Copilot puts in front of a prompt.
var preamble = regexp.MustCompile(`(?s)^<current_datetime>.*?</current_datetime>\s*(<\w+_notice>.*?</\w+_notice>\s*)*(\[\[PLAN]] )?`)

// sawUser notes a user's message in the history, unless the CLI wrote it itself.
func (c *Call) sawUser(content gjson.Result) {
	for _, text := range texts(content) {
		if !strings.HasPrefix(text, "<system-reminder>") && !strings.HasPrefix(text, "<environment_context>") {
			c.Prompt, c.AfterTool, c.Result = preamble.ReplaceAllString(text, ""), false, ""
		}
	}
}

func (c *Call) sawResult(content gjson.Result) {
	c.AfterTool, c.Result = true, strings.Join(texts(content), "\n")
}

// texts returns the text of content, which is a string, a block or a list of blocks.
func texts(content gjson.Result) []string {
	var all []string
	for _, block := range content.Array() {
		if block.IsObject() {
			block = block.Get("text")
		}
		if block.Exists() {
			all = append(all, block.String())
		}
	}
	return all
}

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
