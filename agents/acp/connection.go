package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// Connect speaks ACP to a CLI that has just been launched.
func (r Row) Connect(d *driver.Driver, setup Setup) *Agent {
	a := &Agent{Driver: d, row: r, setup: setup, modes: r.Modes}
	if !setup.Instructed && d.Config.Instructions != "" {
		a.Tell(d.Config.Instructions)
	}
	output, w := io.Pipe()
	a.conn = sdk.NewConnection(a.request, input{d}, output)
	a.conn.SetLogger(slog.New(slog.DiscardHandler)) // it would log whole messages
	a.Read(func(line child.Line) { a.route(line, w) })
	go func() {
		<-a.Exited()
		w.Close()
	}()
	return a
}

// input is the agent's standard input. A write that fails waits for the agent's end, so that a call
// is reported with the reason for that, not as a broken pipe.
type input struct{ *driver.Driver }

func (in input) Write(b []byte) (int, error) {
	n, err := in.Driver.Write(b)
	if err != nil {
		in.Stop()
	}
	return n, err
}

// route handles notifications itself and passes the rest to the SDK. The SDK would queue them, and
// hang up when the agent writes faster than they are handled; here the agent is made to wait.
func (a *Agent) route(line child.Line, toSDK io.Writer) {
	method, text := line.Get("method").Str, line.Raw
	switch isCall := line.Get("id").Type != gjson.Null; {
	case method == "session/update" && !isCall:
		a.update(line)
		return
	case method == copilotEvent && !isCall:
		a.copilotEvent(line.Get("params"))
		return
	case method != sdk.ProtocolMethodCancelRequest && !isCall:
		return
	case method != "" && line.Cut:
		// Only the options are kept, to decline with.
		text = fmt.Sprintf(`{"id":%s,"method":%s,"params":{%q:true,"options":%s}}`,
			line.Get("id").Raw, line.Get("method").Raw, cutKey, cmp.Or(line.Get("params.options").Raw, "[]"))
	}
	_, _ = io.WriteString(toSDK, text+"\n") // fails only after the agent's exit
}

const authRequired = -32000

// call makes a request and waits until the agent answers or exits.
func (a *Agent) call(ctx context.Context, method string, params any) (gjson.Result, error) {
	raw, err := sdk.SendRequest[json.RawMessage](a.conn, ctx, method, params)
	if err == nil {
		return gjson.ParseBytes(raw), nil
	}
	problem, ok := errors.AsType[*sdk.RequestError](err)
	if !ok || a.Err() != nil {
		return gjson.Result{}, cmp.Or(a.Err(), a.Failure(agents.Other, err.Error()))
	}
	text := strings.TrimPrefix(problem.Message, "Internal error: ") + " " + gjson.GetBytes(problem.Data, "details").Str
	cause := driver.CauseOf(int64(problem.Code), text)
	if problem.Code == authRequired && cause == agents.Other {
		cause = agents.SignedOut
	}
	return gjson.Result{}, a.Failure(cause, text)
}
