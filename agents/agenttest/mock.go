package agenttest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// Script plays the model. It is called for each request of an agent, and calls may overlap.
type Script func(c *Call)

// Mock is a model server for the APIs of all the agents. Each answer counts as 100 tokens in and 10 out.
type Mock struct {
	URL    string
	script Script

	mu      sync.Mutex // guards prompts
	prompts []string
}

// NewMock starts a server on loopback that lasts as long as the test.
func NewMock(tb testing.TB, script Script) *Mock {
	m := &Mock{script: script}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", m.serve(messagesAPI{}))
	mux.Handle("POST /v1/responses", m.serve(responsesAPI{}))
	mux.Handle("POST /v1/chat/completions", m.serve(chatAPI{}))
	server := httptest.NewServer(mux)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	m.URL = server.URL
	return m
}

// Prompts returns the prompts that the script has seen, oldest first. A call that brings a tool's
// result adds none, and a retry adds its prompt again.
func (m *Mock) Prompts() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}

func (m *Mock) serve(a api) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		request := gjson.ParseBytes(body)
		c := &Call{Body: request.Raw, api: a, w: w, gone: r.Context().Done()}
		defer c.end()
		// A request without tools is a side call, such as for a title.
		if len(request.Get("tools").Array()) == 0 {
			c.Say("Untitled")
			return
		}
		a.read(c, request)
		if !c.AfterTool {
			m.mu.Lock()
			m.prompts = append(m.prompts, c.Prompt)
			m.mu.Unlock()
		}
		m.script(c)
	}
}
