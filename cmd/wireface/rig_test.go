//go:build linux

package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
	"wireface/data"
)

// patience is how long a test waits for what should take a moment, on a machine that may be busy.
const patience = 60 * time.Second

// program is the built wireface. These tests know it only as a user does.
var program string

func TestMain(m *testing.M) {
	agenttest.Isolate()
	dir, err := os.MkdirTemp("", "wireface-bin")
	if err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(dir, "wireface")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	code := m.Run()
	os.RemoveAll(dir)
	os.Exit(code)
}

// desk is one user's machine: a data folder, and the environment of their terminals.
type desk struct {
	t       testing.TB
	program string
	data    data.Dir
	env     []string
}

func newDesk(t testing.TB) *desk {
	d := &desk{t: t, program: program, data: data.Dir(filepath.Join(t.TempDir(), "my data"))}
	d.env = []string{"WIREFACE_DATA=" + string(d.data), "HOME=" + t.TempDir(), "PATH=/nowhere"}
	t.Cleanup(func() { d.eventually("no process is left", func() bool { return len(d.processes()) == 0 }) })
	return d
}

// processes lists those that were started at this desk, at any remove.
func (d *desk) processes() (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		if env, _ := os.ReadFile(path); bytes.Contains(env, []byte(d.env[0]+"\x00")) {
			found = append(found, filepath.Base(filepath.Dir(path)))
		}
	}
	return found
}

func (d *desk) eventually(what string, holds func() bool) {
	d.t.Helper()
	require.Eventually(d.t, holds, patience, 5*time.Millisecond, what)
}

func (d *desk) profile(face, text string) { agenttest.WriteFile(d.t, d.data.ProfilePath(face), text) }

// process is a wireface that runs in the background.
type process struct {
	*exec.Cmd
	d              *desk
	stdout, stderr output
	ended          chan struct{}
}

type output struct {
	mu sync.Mutex
	b  strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.b.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.b.String()
}

func (d *desk) start(env []string, args ...string) *process {
	p := &process{Cmd: exec.Command(d.program, args...), d: d, ended: make(chan struct{})}
	p.Env, p.Stdout, p.Stderr, p.WaitDelay = slices.Concat(d.env, env), &p.stdout, &p.stderr, time.Second
	require.NoError(d.t, p.Start())
	go func() {
		_ = p.Wait() // the status is in ProcessState
		close(p.ended)
	}()
	d.t.Cleanup(func() {
		p.signal(syscall.SIGCONT)
		p.quit()
		if d.t.Failed() && p.stdout.String()+p.stderr.String() != "" {
			d.t.Logf("wireface %q printed:\n%.4000s%.2000s", args, p.stdout.String(), p.stderr.String())
		}
	})
	return p
}

func (p *process) signal(s syscall.Signal) { _ = p.Process.Signal(s) } // it may have ended

// wait returns the exit status.
func (p *process) wait() int {
	p.d.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.signal(syscall.SIGQUIT)
		<-p.ended
		p.d.t.Fatalf("%q did not end:\n%s", p.Args, p.stderr.String())
	}
	return p.ProcessState.ExitCode()
}

func (p *process) quit() int {
	p.signal(syscall.SIGINT)
	return p.wait()
}

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	p.wait()
}

// run runs a command that must succeed, and returns its result.
func (d *desk) run(args ...string) string {
	d.t.Helper()
	p := d.start(nil, args...)
	require.Zero(d.t, p.wait(), "%q: %s", args, &p.stderr)
	return p.stdout.String()
}

// refused runs a command that must fail, and returns its message.
func (d *desk) refused(args ...string) string {
	d.t.Helper()
	p := d.start(nil, args...)
	require.Equal(d.t, 1, p.wait(), "%q", args)
	require.Empty(d.t, p.stdout.String())
	return p.stderr.String()
}

// face starts a face in the room "team", and waits until it is in.
func (d *desk) face(name string, env []string, flags ...string) *process {
	d.t.Helper()
	p := d.start(env, append([]string{"--face", name, "--room", "team", "--headless"}, flags...)...)
	d.awaitMember(name, "is in the room", func(m msg.Member) bool { return m.PID == p.Process.Pid })
	return p
}

const silentDemo = `{"backend": {"type": "demo"}, "voice": {"on": false}}`

// demoRoom starts faces with scripted agents and no voice. The first one hosts.
func (d *desk) demoRoom(names ...string) (faces []*process) {
	for _, name := range names {
		d.profile(name, silentDemo)
		faces = append(faces, d.face(name, nil))
	}
	return faces
}

// list runs a listing, which is empty if the command fails.
func list[T any](d *desk, args ...string) (items []T) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, d.program, append(args, "--json", "--room", "team")...)
	cmd.Env = d.env
	if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &items) != nil {
		return nil
	}
	return items
}

func (d *desk) roster() []msg.Member { return list[msg.Member](d, "roster") }

func (d *desk) awaitMember(face, what string, holds func(msg.Member) bool) {
	d.t.Helper()
	d.eventually(face+" "+what, func() bool {
		return slices.ContainsFunc(d.roster(), func(m msg.Member) bool { return m.Face == face && holds(m) })
	})
}

func (d *desk) awaitRoster(size int) (roster []msg.Member) {
	d.t.Helper()
	d.eventually(fmt.Sprint("the roster has ", size, " faces"), func() bool {
		roster = d.roster()
		return len(roster) == size
	})
	return roster
}

func (d *desk) awaitRequest() msg.Request {
	d.t.Helper()
	var open []msg.Request
	d.eventually("one request is open", func() bool {
		open = list[msg.Request](d, "permissions", "ls")
		return len(open) == 1
	})
	return open[0]
}

// watcher reads "wireface watch --history --json".
type watcher struct {
	*process
	read int
}

func (d *desk) watch() *watcher {
	return &watcher{process: d.start(nil, "watch", "--history", "--json", "--room", "team")}
}

func (w *watcher) events() (events []msg.Event) {
	decoder := json.NewDecoder(strings.NewReader(w.stdout.String()))
	for {
		var e msg.Event
		if decoder.Decode(&e) != nil {
			return events
		}
		events = append(events, e)
	}
}

// until returns the events since the last call, up to and including the next of this type.
func (w *watcher) until(kind msg.EventType) (events []msg.Event) {
	w.d.t.Helper()
	w.d.eventually("the transcript has a further "+string(kind), func() bool {
		events = w.events()[w.read:]
		events = events[:1+slices.IndexFunc(events, func(e msg.Event) bool { return e.Type == kind })]
		return len(events) > 0
	})
	w.read += len(events)
	return events
}

// said lists the turns that were spoken, as "face role: text".
func said(events []msg.Event) (lines []string) {
	for _, e := range events {
		if e.Type == msg.FaceSaid {
			lines = append(lines, fmt.Sprintf("%s %s: %s", e.Face, e.Role, e.Text))
		}
	}
	return lines
}
