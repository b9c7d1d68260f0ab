package agenttest

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"wireface/agents/child"
)

// relayArgument turns any binary that imports this package into a fake agent's process, which only
// connects its standard input and output to the test.
const relayArgument = "wireface-fake-acp"

// argsMethod tells the test which arguments came before relayArgument.
const argsMethod = "args"

func init() {
	last := len(os.Args) - 1
	if last < 2 || os.Args[last-1] != relayArgument {
		return
	}
	conn, err := net.Dial("tcp", os.Args[last])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Fprintln(conn, encode(object{"method": argsMethod, "params": os.Args[1 : last-1]}))
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		syscall.Exit(0)
	}()
	_, _ = io.Copy(os.Stdout, conn)
	log.Fatal("the fake agent crashed")
}

// FakeSession is the id of a fake agent's one conversation. Loading it replays some history.
const FakeSession = "fake-session"

// FakeACP returns the cli_path and cli_args of an ACP agent that is a real process and starts in
// milliseconds. script plays each of its turns, inside the test.
func FakeACP(tb testing.TB, script func(t *Turn)) (path string, args []string) {
	tb.Helper()
	return Fake{Script: script}.Listen(tb)
}

// Fake is a fake ACP agent that has more to report.
type Fake struct {
	Script func(t *Turn)
	// New and Loaded are further members of a new session and of a loaded one, such as "modes".
	New, Loaded map[string]any
}

// Listen is FakeACP for this agent.
func (agent Fake) Listen(tb testing.TB) (path string, args []string) {
	tb.Helper()
	path, err := os.Executable()
	require.NoError(tb, err)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	tb.Cleanup(func() { l.Close() })
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			go (&fake{Fake: agent, conn: conn, cancel: func() {}}).serve()
		}
	}()
	return path, []string{relayArgument, l.Addr().String()}
}

// fake is one run of a fake agent.
type fake struct {
	Fake
	conn        net.Conn
	cancel      context.CancelFunc // of the latest turn
	model, mode string
	args        []string
	waiting     sync.Map // a request's id to the channel for its response
}

func (f *fake) serve() {
	alive, end := context.WithCancel(context.Background())
	defer end()
	defer f.conn.Close()
	for line := range child.Lines(f.conn) {
		id, params := line.Get("id"), line.Get("params")
		switch line.Get("method").Str {
		case "":
			if ch, ok := f.waiting.LoadAndDelete(id.Str); ok {
				ch.(chan gjson.Result) <- line.Result
			}
		case "initialize":
			f.respond(id, "result", object{"protocolVersion": 1, "agentCapabilities": object{"loadSession": true}})
		case "session/new":
			session := object{"sessionId": FakeSession}
			maps.Copy(session, f.New)
			f.respond(id, "result", session)
		case argsMethod:
			f.args = texts(params)
		case "session/set_mode":
			f.mode = params.Get("modeId").Str
			f.respond(id, "result", object{})
		case "session/set_config_option":
			f.mode = params.Get("configId").Str + "=" + params.Get("value").Str
			f.respond(id, "result", object{})
		case "session/load":
			f.load(id, params.Get("sessionId").Str)
		case "session/set_model":
			f.model = params.Get("modelId").Str
			f.respond(id, "result", object{})
		case "session/prompt":
			f.prompt(alive, id, params.Get("prompt.0.text").Str)
		case "session/cancel":
			f.cancel()
		}
	}
}

func (f *fake) load(id gjson.Result, session string) {
	if session != FakeSession {
		f.respond(id, "error", object{"code": -32002, "message": "Resource not found"})
		return
	}
	for range 3000 {
		(&Turn{fake: f}).Say("History. ")
	}
	loaded := object{}
	maps.Copy(loaded, f.Loaded)
	f.respond(id, "result", loaded)
}

func (f *fake) prompt(alive context.Context, id gjson.Result, text string) {
	ctx, cancel := context.WithCancel(alive)
	f.cancel = cancel
	t := &Turn{Prompt: text, Model: f.model, Mode: f.mode, Args: f.args, Cancelled: ctx.Done(), StopReason: "end_turn", fake: f, gone: alive.Done()}
	go func() {
		defer cancel()
		f.Script(t)
		switch {
		case t.failure != nil:
			f.respond(id, "error", t.failure)
		case ctx.Err() != nil:
			f.respond(id, "result", object{"stopReason": "cancelled"})
		default:
			f.respond(id, "result", object{"stopReason": t.StopReason, "usage": t.Usage})
		}
	}()
}

func (f *fake) respond(id gjson.Result, key string, value object) {
	f.send(object{"id": id.Value(), key: value})
}

func (f *fake) send(message object) {
	message["jsonrpc"] = "2.0"
	fmt.Fprintln(f.conn, encode(message))
}
