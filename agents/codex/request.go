package codex

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents/child"
	"wireface/agents/driver"
)

const methodNotFound = -32601

// change is a patch that Codex has announced. The request to apply it names only its item.
type change struct {
	turn  string
	files gjson.Result
	cut   bool
}

func (a *agent) trackChanges(method string, params gjson.Result, cut bool) {
	switch item := params.Get("item"); {
	case method == "item/started" && item.Get("type").Str == "fileChange":
		a.changes[item.Get("id").Str] = change{params.Get("turnId").Str, item.Get("changes"), cut}
	case method == "item/fileChange/patchUpdated":
		a.changes[params.Get("itemId").Str] = change{params.Get("turnId").Str, params.Get("changes"), cut}
	case method == "item/completed":
		delete(a.changes, item.Get("id").Str)
	case method == "turn/completed":
		maps.DeleteFunc(a.changes, func(_ string, c change) bool { return c.turn == params.Get("turn.id").Str })
	}
}

func (a *agent) request(method string, line child.Line) {
	id, params := json.RawMessage(line.Get("id").Raw), line.Get("params")
	r := driver.Request{ID: string(id), Input: params, Cut: line.Cut}
	allow, deny := object{"decision": "accept"}, object{"decision": "decline"}
	reply := func(answer driver.Answer) {
		a.Explain(answer)
		result := deny
		if answer.Allow {
			result = allow
		}
		a.Send(object{"id": id, "result": result})
	}
	switch method {
	case "item/commandExecution/requestApproval":
		r.Tool, r.Action = "shell", commandAction(params)
		r.Input = params.Get("{kind,command,cwd,reason,networkApprovalContext,additionalPermissions}")
		r.Scope = params.Get("[cwd,networkApprovalContext,additionalPermissions]").Raw
		r.Once = cmp.Or(params.Get("kind").Str, "command") != "command"
	case "item/fileChange/requestApproval":
		c, known := a.changes[params.Get("itemId").Str]
		if !known {
			go reply(a.Decline("it did not say which files it would change"))
			return
		}
		r.Tool, r.Action, r.Cut = "edit", "edit "+paths(c.files), r.Cut || c.cut
		r.Input = gjson.Get(`{"changes":`+c.files.Raw+`,"p":`+params.Raw+`}`, "{changes,p.reason,p.grantRoot}")
		r.Scope = params.Get("grantRoot").Str
	case "item/permissions/requestApproval":
		wanted := params.Get("permissions")
		r.Tool, r.Action, r.Input = "permissions", "reach beyond its sandbox for the rest of this turn", params.Get("{permissions,cwd,reason}")
		r.Once = true
		allow, deny = object{"permissions": wanted.Value(), "scope": "turn"}, object{"permissions": object{}, "scope": "turn"}
	case "mcpServer/elicitation/request":
		allow, deny = object{"action": "accept", "content": object{}}, object{"action": "decline"}
		if params.Get("_meta.codex_approval_kind").Str != "mcp_tool_call" {
			go reply(a.DeclineForm())
			return
		}
		name := params.Get("_meta.tool_name").Str
		r.Tool, r.Once = params.Get("serverName").Str, name == ""
		r.Action, r.Input = "use "+cmp.Or(name, "a tool")+" of the MCP server "+r.Tool, params.Get("{serverName,message,_meta.tool_params}")
	case "item/tool/requestUserInput":
		a.askQuestions(id, params.Get("questions"))
		return
	default:
		go a.Send(object{"id": id, "error": object{"code": methodNotFound, "message": a.DeclineUnknown(method).Reason}})
		return
	}
	a.Ask(r, reply)
}

func (a *agent) askQuestions(id json.RawMessage, questions gjson.Result) {
	reply := func(answer driver.Answer, texts []string) {
		a.Explain(answer)
		answers, ids := object{}, questions.Array()
		for i, text := range texts {
			answers[ids[i].Get("id").Str] = object{"answers": []string{text}}
		}
		a.Send(object{"id": id, "result": object{"answers": answers}})
	}
	if questions.Get("#(isSecret==true)").Exists() {
		go reply(a.Decline("it asked for a secret, which everyone in the room would see"), nil)
		return
	}
	a.Interview(string(id), questions.Array(), reply)
}

func commandAction(params gjson.Result) string {
	command := script(params.Get("command").Str)
	if host := params.Get("networkApprovalContext.host").Str; host != "" {
		return "connect to " + host
	}
	if kind := params.Get("kind").Str; kind != "" && kind != "command" {
		return "send input to a running command: " + command
	}
	return "run " + command
}

// shellCall matches the system's shell running a script that needs no unescaping.
var shellCall = regexp.MustCompile(`^(?:/usr)?/bin/(?:ba|z)?sh -l?c (?:'([^']*)'|"([^"\\]*)"|([\w./-]+))$`)

// script returns a command without the shell that Codex wraps around it. Codex's own commandActions
// will not do: they are a summary, which can leave parts out.
func script(command string) string {
	if m := shellCall.FindStringSubmatch(command); m != nil {
		return m[1] + m[2] + m[3]
	}
	return command
}

// paths lists the files that a patch touches.
func paths(changes gjson.Result) string {
	var all []string
	for _, c := range changes.Array() {
		all = append(all, c.Get("path").Str)
		if moved := c.Get("kind.move_path").Str; moved != "" {
			all = append(all, moved)
		}
	}
	return strings.Join(all, ", ")
}
