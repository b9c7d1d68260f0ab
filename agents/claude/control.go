package claude

import (
	"context"
	"strconv"

	"github.com/tidwall/gjson"

	"wireface/agents"
)

// control makes a control request and waits for its result.
func (a *agent) control(ctx context.Context, request object) (gjson.Result, error) {
	return a.controlThen(ctx, request, nil)
}

// controlThen is control, and gives the whole response to seen before any later line is read.
func (a *agent) controlThen(ctx context.Context, request object, seen func(response gjson.Result)) (gjson.Result, error) {
	response, err := a.calls.Make(ctx, a.Driver, func(id int64) any { return controlRequest(id, request) }, seen)
	if err == nil && response.Get("subtype").Str != "success" {
		err = a.Failure(agents.Other, response.Get("error").Str)
	}
	return response.Get("response"), err
}

func controlRequest(id int64, request object) object {
	return object{"type": "control_request", "request_id": strconv.FormatInt(id, 10), "request": request}
}

// respond answers a control request of Claude's.
func (a *agent) respond(id string, result object) {
	a.Send(object{"type": "control_response", "response": object{"subtype": "success", "request_id": id, "response": result}})
}
