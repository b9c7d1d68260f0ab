package codex

import (
	"context"

	"github.com/tidwall/gjson"

	"wireface/agents/child"
)

// call makes a JSON-RPC call and waits for its result.
func (a *agent) call(method string, params object) (gjson.Result, error) {
	return a.callThen(context.Background(), method, params, nil)
}

// callThen is call, and gives the whole response to seen before any later line is read.
func (a *agent) callThen(ctx context.Context, method string, params object, seen func(response gjson.Result)) (gjson.Result, error) {
	response, err := a.calls.Make(ctx, a.Driver, func(id int64) any { return object{"id": id, "method": method, "params": params} }, seen)
	if problem := response.Get("error"); problem.IsObject() {
		err = a.Failure(describe(problem))
	}
	return response.Get("result"), err
}

func (a *agent) handle(line child.Line) {
	switch id, method := line.Get("id"), line.Get("method").Str; {
	case method == "":
		a.calls.Answer(id.Int(), line.Result)
	case id.Exists():
		a.request(method, line)
	default:
		a.notification(method, line)
	}
}
