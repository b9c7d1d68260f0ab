package agenttest

import (
	"strings"

	"github.com/tidwall/gjson"
)

// messagesAPI is Anthropic's, for Claude Code.
type messagesAPI struct{}

func (messagesAPI) read(c *Call, request gjson.Result) {
	for _, content := range request.Get(`messages.#(role=="user")#.content`).Array() {
		for _, block := range content.Array() {
			if block.Get("type").Str == "tool_result" {
				c.sawResult(block.Get("content"))
			} else {
				c.sawUser(block)
			}
		}
	}
}

func (messagesAPI) shell(command string) (string, object) {
	return "Bash", object{"command": command, "description": "Something harmless"}
}

func (messagesAPI) begin(c *Call) {
	c.event("message_start", object{"message": object{
		"id": c.id, "type": "message", "role": "assistant", "model": gjson.Get(c.Body, "model").Str,
		"content": []any{}, "usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
}

func (messagesAPI) say(c *Call, chunk string) {
	if c.text.Len() == 0 {
		c.event("content_block_start", object{"index": 0, "content_block": object{"type": "text", "text": ""}})
	}
	c.event("content_block_delta", object{"index": 0, "delta": object{"type": "text_delta", "text": chunk}})
}

func (messagesAPI) end(c *Call) {
	index, reason := 0, "end_turn"
	if c.text.Len() > 0 {
		c.event("content_block_stop", object{"index": index})
		index++
	}
	if t := c.tool; t != nil {
		reason = "tool_use"
		c.event("content_block_start", object{"index": index, "content_block": object{"type": "tool_use", "id": t.id, "name": t.name, "input": object{}}})
		c.event("content_block_delta", object{"index": index, "delta": object{"type": "input_json_delta", "partial_json": t.input}})
		c.event("content_block_stop", object{"index": index})
	}
	c.event("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 10}})
	c.event("message_stop", object{})
}

// responsesAPI is OpenAI's newer one, for Codex.
type responsesAPI struct{}

func (responsesAPI) read(c *Call, request gjson.Result) {
	for _, item := range request.Get("input").Array() {
		if item.Get("role").Str == "user" {
			c.sawUser(item.Get("content"))
		} else if output := item.Get("output"); output.Exists() {
			c.sawResult(output)
		}
	}
}

func (responsesAPI) shell(command string) (string, object) {
	return "exec_command", object{"cmd": command, "sandbox_permissions": "require_escalated", "justification": "Something harmless"}
}

func (responsesAPI) begin(c *Call) {
	c.event("response.created", object{"response": object{"id": "resp_" + c.id}})
}

func (a responsesAPI) say(c *Call, chunk string) {
	if c.text.Len() == 0 {
		c.event("response.output_item.added", a.message(c))
	}
	c.event("response.output_text.delta", object{"item_id": c.id, "delta": chunk})
}

func (a responsesAPI) end(c *Call) {
	if c.text.Len() > 0 {
		c.event("response.output_item.done", a.message(c))
	}
	if t := c.tool; t != nil {
		call := object{"type": "function_call", "call_id": t.id, "name": t.name, "arguments": t.input}
		if namespace, name, ok := strings.Cut(t.name, "."); ok {
			call["namespace"], call["name"] = namespace, name
		}
		c.event("response.output_item.done", object{"item": call})
	}
	c.event("response.completed", object{"response": object{
		"id": "resp_" + c.id, "usage": object{"input_tokens": 100, "output_tokens": 10, "total_tokens": 110},
	}})
}

func (responsesAPI) message(c *Call) object {
	return object{"item": object{
		"type": "message", "role": "assistant", "id": c.id,
		"content": []object{{"type": "output_text", "text": c.text.String()}},
	}}
}

// chatAPI is OpenAI's chat completions, for OpenCode, Copilot and Pi.
type chatAPI struct{}

func (chatAPI) read(c *Call, request gjson.Result) {
	for _, message := range request.Get("messages").Array() {
		switch message.Get("role").Str {
		case "user":
			c.sawUser(message.Get("content"))
		case "tool":
			c.sawResult(message.Get("content"))
		}
	}
}

func (chatAPI) shell(command string) (string, object) {
	return "bash", object{"command": command, "description": "Something harmless"}
}

func (a chatAPI) begin(c *Call) { a.chunk(c, object{"role": "assistant"}, nil) }

func (a chatAPI) say(c *Call, chunk string) { a.chunk(c, object{"content": chunk}, nil) }

func (a chatAPI) end(c *Call) {
	reason := "stop"
	if t := c.tool; t != nil {
		reason = "tool_calls"
		call := object{"index": 0, "id": t.id, "type": "function", "function": object{"name": t.name, "arguments": t.input}}
		a.chunk(c, object{"tool_calls": []object{call}}, nil)
	}
	a.chunk(c, object{}, reason)
	c.data(encode(object{
		"id": c.id, "object": "chat.completion.chunk", "choices": []object{},
		"usage": object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
	}))
	c.data("[DONE]")
}

func (chatAPI) chunk(c *Call, delta object, reason any) {
	c.data(encode(object{
		"id": c.id, "object": "chat.completion.chunk",
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": reason}},
	}))
}
