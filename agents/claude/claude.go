// Package claude runs Claude Code over its stream-json protocol.
package claude

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"sync"

	"wireface/agents"
	"wireface/agents/driver"
)

// CLI describes Claude Code.
var CLI = driver.CLI{Title: "Claude", Program: "claude", Install: "npm install -g @anthropic-ai/claude-code", SignIn: "claude auth login"}

// Provider is Claude Code.
var Provider = agents.Provider{Name: "claude", Title: CLI.Title, Modes: modes, Start: Start}

type object = map[string]any

type agent struct {
	*driver.Driver
	calls  driver.Calls
	models []string
	unheld bool
	// mcpReaders holds the names of the MCP tools that are known to be read-only.
	mcpReaders sync.Map
	// spent is the latest running total, or nil while that of a resumed conversation is unknown. It
	// belongs to the goroutine that reads the output.
	spent *agents.Usage

	mu      sync.Mutex // guards pending
	pending *prompt
}

// prompt is a message that was sent and whose turn has not ended.
type prompt struct {
	id   string
	done chan error

	// The rest belongs to the goroutine that reads the output.
	started  bool   // Claude has taken it up; output before that belongs to a turn of Claude's own
	message  string // the id of the message that is streaming
	streamed bool   // some of that message's text came as deltas
	problem  string // the kind of error that the model server gave
}

// Start is an agents.Start.
func Start(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
	a, err := launch(ctx, cfg, cfg.Resume)
	// Claude exits when it cannot resume.
	if err != nil && cfg.Resume != "" && ctx.Err() == nil {
		if a, err = launch(ctx, cfg, ""); err == nil {
			a.NoticeFreshStart()
		}
	}
	if err != nil {
		return nil, err
	}
	if len(cfg.Args) > 0 {
		a.Noticef("takes no backend.options.cli_args; they were ignored.")
	}
	return a, nil
}

func launch(ctx context.Context, cfg agents.Config, resume string) (*agent, error) {
	mode, err := CLI.FindMode(modes, cfg.Mode)
	if err != nil {
		return nil, err
	}
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json", "--include-partial-messages",
		"--replay-user-messages", "--permission-prompt-tool=stdio",
	}
	args = append(args, modeArgs(mode)...)
	if cfg.Instructions != "" {
		args = append(args, "--append-system-prompt="+cfg.Instructions)
	}
	if cfg.Model != "" {
		args = append(args, "--model="+cfg.Model)
	}
	if resume != "" {
		// With a snapshot, the conversation would keep the instructions that it began with.
		args = append(args, "--resume="+resume, "--system-prompt-snapshot=off")
	}
	d, err := CLI.Launch(cfg, args, nil)
	if err != nil {
		return nil, err
	}
	a := &agent{Driver: d}
	if resume == "" {
		a.spent = &agents.Usage{}
	}
	a.SetSession(resume)
	a.UseMode(mode)
	a.Read(a.handle)
	return a, a.Handshake(ctx, a.initialize)
}

func (a *agent) initialize() error {
	about, err := a.control(context.Background(), object{"subtype": "initialize", "hooks": hooks, "askWhenAutoModeCannotCheck": true})
	if err := a.checkMode(about.Get("current_permission_mode").Str, err); err != nil {
		return err
	}
	for _, model := range about.Get("models.#.value").Array() {
		if model.Str != "default" {
			a.models = append(a.models, model.Str)
		}
	}
	a.unheld = a.skipsHooks()
	if a.Session() != "" {
		a.readEarlierUsage()
	}
	return nil
}

// markup matches what Claude would take for a command, or for a file to attach without asking.
var markup = regexp.MustCompile(`^[\s\pZ\pC]*[/!]|(^|[^A-Za-z0-9])@`)

// Prompt implements agents.Agent.
func (a *agent) Prompt(ctx context.Context, p agents.Prompt, emit func(agents.Event)) error {
	return a.Turn(ctx, p, emit, func(ctx context.Context, text string) error {
		sent := &prompt{id: newUUID(), done: make(chan error, 1)}
		a.mu.Lock()
		a.pending = sent
		a.mu.Unlock()
		// client_composed has the text taken as written. It is not always set, because it also
		// keeps the list of skills out of that turn.
		a.Send(object{
			"type": "user", "uuid": sent.id, "client_composed": markup.MatchString(text),
			"message": object{"role": "user", "content": text},
		})
		return driver.Interruptible(ctx, func() error { return a.Outcome(sent.done) }, func() {
			a.Send(controlRequest(0, object{"subtype": "interrupt", "cancel_queued": true})) // the turn's end is its answer
		})
	})
}

func newUUID() string {
	b := make([]byte, 16)
	rand.Read(b)
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
