package agenttest

import (
	"context"
	"fmt"
	"io"
	"log"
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

func init() {
	if len(os.Args) != 3 || os.Args[1] != relayArgument {
		return
	}
	conn, err := net.Dial("tcp", os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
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
			go (&fake{conn: conn, script: script, cancel: func() {}}).serve()
		}
	}()
	return path, []string{relayArgument, l.Addr().String()}
}

// fake is one run of a fake agent.
type fake struct {
	conn    net.Conn
	script  func(t *Turn)
	cancel  context.CancelFunc // of the latest turn
	model   string
	waiting sync.Map // a request's id to the channel for its response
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
			f.respond(id, "result", object{"sessionId": FakeSession})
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
	f.respond(id, "result", object{})
}

func (f *fake) prompt(alive context.Context, id gjson.Result, text string) {
	ctx, cancel := context.WithCancel(alive)
	f.cancel = cancel
	t := &Turn{Prompt: text, Model: f.model, Cancelled: ctx.Done(), StopReason: "end_turn", fake: f, gone: alive.Done()}
	go func() {
		defer cancel()
		f.script(t)
		switch {
		case t.failure != nil:
			f.respond(id, "error", t.failure)
		case ctx.Err() != nil:
			f.respond(id, "result", object{"stopReason": "cancelled"})
		default:
			f.respond(id, "result", object{"stopReason": t.StopReason})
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
