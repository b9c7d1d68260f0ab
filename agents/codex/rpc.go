package codex

import (
	"github.com/tidwall/gjson"

	"wireface/agents/child"
	"wireface/agents/driver"
)

// call makes a JSON-RPC call and waits for its result.
func (a *agent) call(method string, params object) (gjson.Result, error) {
	return a.callThen(method, params, func(gjson.Result) {})
}

// callThen is call, and gives the result to seen before any later line is read.
func (a *agent) callThen(method string, params object, seen func(result gjson.Result)) (gjson.Result, error) {
	responses := make(chan gjson.Result, 1)
	a.mu.Lock()
	a.lastID++
	id := a.lastID
	a.calls[id] = func(response gjson.Result) {
		seen(response.Get("result"))
		responses <- response
	}
	a.mu.Unlock()
	a.Send(object{"id": id, "method": method, "params": params})
	response, err := driver.Await(a.Driver, responses)
	if problem := response.Get("error"); problem.IsObject() {
		err = a.Failure(describe(problem))
	}
	return response.Get("result"), err
}

func (a *agent) handle(line child.Line) {
	switch id, method := line.Get("id"), line.Get("method").Str; {
	case method == "":
		a.mu.Lock()
		respond := a.calls[id.Int()]
		delete(a.calls, id.Int())
		a.mu.Unlock()
		if respond != nil {
			respond(line.Result)
		}
	case id.Exists():
		a.request(method, line)
	default:
		a.notification(method, line)
	}
}
