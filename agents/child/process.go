// Package child runs a long-lived child process that speaks JSON lines, and sees to it that neither
// the process nor anything it starts outlives its parent.
//
// On Windows a job object does that. Elsewhere the child runs under a keeper, which is the parent's
// own executable started again. This package's init turns it into the keeper, so main has nothing to do.
package child

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// grace is how long each step of stopping a process may take before the next, harder one.
const grace = time.Second

// Command says what to run. No part of it passes through a shell.
type Command struct {
	// Argv begins with what Find returned.
	Argv []string
	Dir  string
	// Env is the whole environment.
	Env []string
}

// Process is a running child.
type Process struct {
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail
	tree   *tree

	writing sync.Mutex
	ended   chan struct{} // closed when the process is gone
	exited  chan struct{} // closed when its output has been read as well
	state   *os.ProcessState
}

// Start starts a process. The caller must then call Listen.
func Start(c Command) (*Process, error) {
	p := &Process{ended: make(chan struct{}), exited: make(chan struct{})}
	// The pipe is our own because Wait closes one from StdoutPipe, read or not.
	stdout, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	cmd := &exec.Cmd{
		Path: c.Argv[0], Args: c.Argv, Dir: c.Dir, Env: append([]string{}, c.Env...),
		Stdout: w, Stderr: &p.stderr, WaitDelay: grace,
	}
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		p.tree, err = startTree(cmd)
	}
	if err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	p.stdout = stdout
	go func() {
		_ = cmd.Wait() // the state tells the same
		p.state = cmd.ProcessState
		p.tree.end()
		close(p.ended)
	}()
	return p, nil
}

// Listen has read consume the process's output, in a goroutine. The process is stopped when read returns.
func (p *Process) Listen(read func(stdout io.Reader)) {
	drained := make(chan struct{})
	go func() {
		read(p.stdout)
		close(drained)
		p.Stop()
	}()
	go func() {
		<-p.ended
		within(2*grace, drained)
		p.stdout.Close()
		close(p.exited)
	}()
}

// Write writes to the process's input. It blocks while the process does not read, until it is stopped.
func (p *Process) Write(b []byte) (int, error) {
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.stdin.Write(b)
}

// Send writes v as a line of JSON. A process that takes no more input is stopped, so Exited reports failures.
func (p *Process) Send(v any) {
	if json.NewEncoder(p).Encode(v) != nil {
		go p.Stop()
	}
}

// Stop closes the process's input, then terminates and at last kills it and all it started. It
// returns when Exited is closed, and may be called any number of times.
func (p *Process) Stop() {
	go p.stdin.Close() // on Windows this can wait for a blocked Write
	if !within(grace, p.ended) {
		p.tree.end()
		if !within(3*grace, p.ended) {
			p.tree.abandon()
		}
	}
	<-p.exited
}

// Exited is closed when the process has ended and its output has been read.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// State tells how the process ended, once Exited is closed.
func (p *Process) State() *os.ProcessState { return p.state }

// Stderr returns the last of what the process wrote to its standard error.
func (p *Process) Stderr() string { return p.stderr.String() }

func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
