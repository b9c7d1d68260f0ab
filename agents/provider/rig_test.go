package provider_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/agents/agenttest"
	"wireface/agents/child"
	"wireface/agents/provider"
)

func TestMain(m *testing.M) { agenttest.Main(m) }

// patience bounds a wait that should be short, generously enough for a busy machine.
const patience = 60 * time.Second

// rig is one agent, the model behind it and the user in front of it.
type rig struct {
	testing.TB
	agents.Agent
	name  string
	cfg   agents.Config
	mock  *agenttest.Mock
	asked chan question

	mu      sync.Mutex // guards the rest
	script  agenttest.Script
	notices []string
	body    string // the model's latest request
}

type question struct {
	agents.Request
	ctx    context.Context
	answer chan agents.Decision
}

// obey is a model that does what the last paragraph of the prompt says.
func obey(c *agenttest.Call) {
	paragraphs := strings.Split(c.Prompt, "\n\n")
	switch verb, rest, _ := strings.Cut(paragraphs[len(paragraphs)-1], " "); {
	case c.AfterTool:
		c.Say("Done.")
	case verb == "run":
		c.Say("On it.")
		c.Shell(rest)
	case verb == "tool":
		name, text, _ := strings.Cut(rest, " ")
		var input map[string]any
		if err := json.Unmarshal([]byte(text), &input); err != nil {
			panic(err)
		}
		c.Tool(name, input)
	case verb == "fail":
		status, _ := strconv.Atoi(rest)
		c.Fail(status)
	case verb == "hang":
		c.Say("Wait.")
		c.Wait(nil)
	default:
		c.Say("Hello ", "there.")
	}
}

// newRig prepares a real CLI, and does not start it yet.
func newRig(tb testing.TB, name string) *rig {
	r := bareRig(tb, name)
	r.mock = agenttest.NewMock(tb, func(c *agenttest.Call) {
		r.mu.Lock()
		r.body = c.Body
		script := r.script
		r.mu.Unlock()
		script(c)
	})
	r.cfg.Env = agenttest.Env(tb, name, r.mock)
	return r
}

func bareRig(tb testing.TB, name string) *rig {
	r := &rig{TB: tb, name: name, script: obey, asked: make(chan question, 100)}
	r.cfg = agents.Config{Folder: tb.TempDir(), Ask: r.ask, Notice: r.notice, Log: slog.New(slog.DiscardHandler)}
	return r
}

func (r *rig) ask(ctx context.Context, request agents.Request) (agents.Decision, error) {
	q := question{request, ctx, make(chan agents.Decision, 1)}
	r.asked <- q
	select {
	case decision := <-q.answer:
		return decision, nil
	case <-ctx.Done():
		return agents.Decision{}, ctx.Err()
	}
}

func (r *rig) notice(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notices = append(r.notices, text)
}

// noticed returns the notices since the last call.
func (r *rig) noticed() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := strings.Join(r.notices, "\n")
	r.notices = nil
	return all
}

func (r *rig) setScript(script agenttest.Script) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.script = script
}

// sent returns the model's latest request.
func (r *rig) sent() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.body
}

func (r *rig) inHome(path string) string { return filepath.Join(child.Getenv(r.cfg.Env, "HOME"), path) }

func (r *rig) inFolder(path string) string { return filepath.Join(r.cfg.Folder, path) }

func (r *rig) without(variable string) {
	r.cfg.Env = slices.DeleteFunc(r.cfg.Env, func(entry string) bool { return strings.HasPrefix(entry, variable+"=") })
}

// tryStart closes the agent that runs, if any, and starts one with the current configuration.
func (r *rig) tryStart() error {
	if r.Agent != nil {
		require.NoError(r, r.Close())
	}
	kind, _ := provider.Lookup(r.name)
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	a, err := kind.Start(ctx, r.cfg)
	if r.Agent = a; err == nil {
		r.Cleanup(func() { a.Close() })
	}
	return err
}

func (r *rig) start() *rig {
	r.Helper()
	require.NoError(r, r.tryStart())
	return r
}

// turn is a prompt in progress. Its other fields may be read once done is closed.
type turn struct {
	r         *rig
	interrupt context.CancelFunc
	alive     chan struct{} // closed at the first event
	spoke     chan struct{} // closed at the first text
	done      chan struct{}
	text      strings.Builder
	tools     []agents.Event
	err       error
}

func (r *rig) begin(text string) *turn { return r.beginPrompt(agents.Prompt{Text: text}) }

func (r *rig) beginPrompt(p agents.Prompt) *turn {
	ctx, cancel := context.WithCancel(r.Context())
	t := &turn{r: r, interrupt: cancel, alive: make(chan struct{}), spoke: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(t.done)
		alive := sync.OnceFunc(func() { close(t.alive) })
		t.err = r.Prompt(ctx, p, func(e agents.Event) {
			alive()
			if e.Text != "" && t.text.Len() == 0 {
				close(t.spoke)
			}
			t.text.WriteString(e.Text)
			if e.Tool != "" {
				t.tools = append(t.tools, e)
			}
		})
	}()
	return t
}

// reply waits for a turn that succeeds, and returns its text.
func (t *turn) reply() string {
	t.r.Helper()
	require.NoError(t.r, t.end())
	return t.text.String()
}

func (t *turn) end() error {
	t.r.Helper()
	receive(t.r, t.done)
	return t.err
}

// stop interrupts the turn, and checks that the agent survives it.
func (t *turn) stop() {
	t.r.Helper()
	t.interrupt()
	require.ErrorIs(t.r, t.end(), context.Canceled)
	require.NoError(t.r, t.r.Err())
}

// question waits for the turn to ask.
func (t *turn) question() question {
	t.r.Helper()
	select {
	case q := <-t.r.asked:
		return q
	case <-t.done:
		t.r.Fatalf("the turn ended without asking: %q, %v, %s", t.text.String(), t.err, t.r.noticed())
	case <-time.After(patience):
		t.r.Fatal("the turn did not ask")
	}
	return question{}
}

func (t *turn) allow() *turn {
	t.r.Helper()
	t.question().answer <- agents.Decision{Allow: true}
	return t
}

// allowAll allows whatever the turn asks, until it ends.
func (t *turn) allowAll() *turn {
	for {
		select {
		case q := <-t.r.asked:
			q.answer <- agents.Decision{Allow: true}
		case <-t.done:
			return t
		}
	}
}

func receive[T any](tb testing.TB, ch <-chan T) (v T) {
	tb.Helper()
	select {
	case v = <-ch:
	case <-time.After(patience):
		tb.Fatal("waited in vain")
	}
	return v
}

func requireFailure(tb testing.TB, err error, cause agents.Cause, words string) {
	tb.Helper()
	failure, ok := errors.AsType[*agents.Failure](err)
	require.True(tb, ok, "not a Failure: %v", err)
	require.Equal(tb, cause, failure.Cause, failure.Reason)
	require.Contains(tb, failure.Reason, words)
}

// eachCLI runs a test against every real CLI.
func eachCLI(t *testing.T, test func(t *testing.T, r *rig)) {
	for _, name := range agenttest.Names {
		t.Run(name, func(t *testing.T) { test(t, newRig(t, name)) })
	}
}
