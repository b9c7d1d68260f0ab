// Package driver does what every agent's adapter does alike: it launches the CLI, runs one turn at a
// time, puts requests to the user and words failures. An adapter embeds a Driver, adds Prompt, and
// is left with translating its protocol.
package driver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"wireface/agents"
	"wireface/agents/child"
)

// CLI describes an agent's program.
type CLI struct {
	// Title is its name in sentences, and Program its name on PATH.
	Title, Program string
	// Install and SignIn are the commands that do so, where they are known.
	Install, SignIn string
}

// Driver is a running CLI.
type Driver struct {
	*child.Process
	CLI
	Config agents.Config

	mu       sync.Mutex // guards the rest
	session  string
	stopped  error    // why we stopped the process, if we did
	notes    []string // for the next prompt
	turn     *turn
	policy   policy
	requests map[string]context.CancelFunc // the open ones, by id
}

// Launch starts the CLI with these arguments and with env added to the configured environment.
// The caller must then call UseMode, and Read or Listen.
func (c CLI) Launch(cfg agents.Config, args, env []string) (*Driver, error) {
	argv, err := child.Find(cmp.Or(cfg.Path, c.Program), cfg.Env)
	if err != nil {
		return nil, c.missing(err, cfg)
	}
	p, err := child.Start(child.Command{Argv: slices.Concat(argv, args), Dir: cfg.Folder, Env: slices.Concat(cfg.Env, env)})
	if err != nil {
		return nil, Failf(agents.Crashed, "%s could not be started: %v.", c.Title, err)
	}
	return &Driver{Process: p, CLI: c, Config: cfg, policy: policy{grants: map[string]bool{}}, requests: map[string]context.CancelFunc{}}, nil
}

// Read hands each line of the CLI's output to handle, in order, from one goroutine.
func (d *Driver) Read(handle func(child.Line)) {
	d.Listen(func(stdout io.Reader) {
		defer d.WithdrawAll()
		for line := range child.Lines(stdout) {
			handle(line)
		}
	})
}

// startLimit leaves room for an agent that first starts slow MCP servers or installs plugins.
const startLimit = 3 * time.Minute

// Handshake runs the first exchange with the CLI, and stops the CLI unless that succeeds in time.
// Stopping it must make shake return.
func (d *Driver) Handshake(ctx context.Context, shake func() error) error {
	limited, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	keep := context.AfterFunc(limited, func() {
		d.stop(Failf(agents.Crashed, "%s did not start within %v.", d.Title, startLimit))
	})
	err := shake()
	if !keep() {
		<-d.Exited()
		err = d.Err()
	}
	if err == nil {
		return nil
	}
	d.Stop()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Await returns the next value of ch, or the reason why the CLI ended without one.
func Await[T any](d *Driver, ch <-chan T) (T, error) {
	return await(context.Background(), d, ch)
}

func await[T any](ctx context.Context, d *Driver, ch <-chan T) (zero T, _ error) {
	select {
	case v := <-ch:
		return v, nil
	case <-ctx.Done():
		return zero, agents.ErrRestart
	case <-d.Exited():
	}
	select {
	case v := <-ch:
		return v, nil
	default:
		return zero, d.Err()
	}
}

// Outcome is Await for a value that is itself an error, or nil.
func (d *Driver) Outcome(ch <-chan error) error {
	outcome, err := Await(d, ch)
	return cmp.Or(err, outcome)
}

// Session implements agents.Agent.
func (d *Driver) Session() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.session
}

// SetSession records the id that resumes the conversation.
func (d *Driver) SetSession(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.session = id
}

// Noticef shows the user a sentence that begins with the agent's name.
func (d *Driver) Noticef(format string, args ...any) {
	d.Config.Notice(d.Title + " " + fmt.Sprintf(format, args...))
}

// NoticeFreshStart tells the user that the conversation to resume was given up.
func (d *Driver) NoticeFreshStart() {
	d.Noticef("could not resume its last conversation and has started a new one.")
}

// Err implements agents.Agent.
func (d *Driver) Err() error {
	select {
	case <-d.Exited():
	default:
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped != nil {
		return d.stopped
	}
	return d.crashed()
}

// Close implements agents.Agent.
func (d *Driver) Close() error {
	d.stop(Failf(agents.Other, "%s was closed.", d.Title))
	return nil
}

func (d *Driver) stop(why error) {
	d.mu.Lock()
	select {
	case <-d.Exited():
	default:
		if d.stopped == nil {
			d.stopped = why
		}
	}
	d.mu.Unlock()
	d.WithdrawAll()
	d.Stop()
}
