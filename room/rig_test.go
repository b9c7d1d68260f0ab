package room_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
	"wireface/room"
)

// TestMain lets the test binary stand in for the voice program: it gives its process id and waits to
// be ended, while the test speaks for it on the bus.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		fmt.Println(os.Getpid())
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	os.Exit(m.Run())
}

// rig is a real host, for which the test plays the faces, the voice service and the user.
type rig struct {
	t      *testing.T
	dir    string
	voice  string
	pids   *bufio.Scanner
	pipe   *os.File
	user   *bus.Client
	events <-chan msg.Event
	quit   func()
}

func newRig(t *testing.T) *rig {
	self, err := os.Executable()
	require.NoError(t, err)
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	r := &rig{t: t, dir: t.TempDir(), voice: self, pids: bufio.NewScanner(reader), pipe: writer}
	seat, err := bus.Join(r.dir)
	require.NoError(t, err)
	t.Cleanup(func() {
		r.quit()
		reader.Close()
		writer.Close()
		require.NoError(t, seat.Leave())
	})
	return r
}

// host ends the current host, if there is one, and hosts as this face.
func (r *rig) host(face string) {
	if r.quit != nil {
		r.quit()
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		room.Host(ctx, room.Config{Name: "team", Dir: r.dir, Face: face, Voice: r.voice, Progress: r.pipe,
			Tell: func(text string) { r.t.Error(text) }, Log: slog.New(slog.DiscardHandler)})
	}()
	r.quit = sync.OnceFunc(func() {
		cancel()
		<-ended
	})
	if r.user == nil {
		r.user = bustest.Connect(r.t, r.dir, bus.NewUser())
		var err error
		r.events, err = r.user.Follow(r.t.Context(), 0)
		require.NoError(r.t, err)
	}
}

// client is a face or the voice service.
type client struct {
	*bus.Client
	t     *testing.T
	hello msg.Hello
}

func (c *client) send(m any) { require.NoError(c.t, c.Send(bus.Room, m)) }

func next[M any](c *client) M {
	c.t.Helper()
	m, _ := bustest.Next[M](c.t, c.Client)
	return m
}

// greet says hello on the next connection.
func (c *client) greet() {
	next[bus.Connected](c)
	c.send(c.hello)
}

func (r *rig) knock(id string, hello msg.Hello) (*client, msg.Welcome) {
	if hello.Name == "" {
		hello.Name = strings.ToUpper(id[:1]) + id[1:]
	}
	hello.Folder = "/" + id
	c := &client{Client: bustest.Connect(r.t, r.dir, bus.Face(id)), t: r.t, hello: hello}
	c.greet()
	return c, next[msg.Welcome](c)
}

func (r *rig) join(id string, hello msg.Hello) *client {
	c, welcome := r.knock(id, hello)
	require.Empty(r.t, welcome.Refusal)
	return c
}

// playVoice waits for the host to start the voice program, and connects in its name.
func (r *rig) playVoice(status msg.VoiceStatus) (*client, *os.Process) {
	require.True(r.t, r.pids.Scan())
	pid, err := strconv.Atoi(r.pids.Text())
	require.NoError(r.t, err)
	process, err := os.FindProcess(pid)
	require.NoError(r.t, err)
	c := &client{Client: bustest.Connect(r.t, r.dir, bus.Voice), t: r.t}
	next[bus.Connected](c)
	c.send(status)
	return c, process
}

func (r *rig) call(m any) error { return r.user.Call(r.t.Context(), bus.Room, m, nil) }

func (r *rig) look() (roster msg.Roster) {
	require.NoError(r.t, r.user.Call(r.t.Context(), bus.Room, msg.Look{}, &roster))
	return roster
}

// until returns the transcript's next events, up to and including one of this type.
func (r *rig) until(kind msg.EventType) (lines []string) {
	r.t.Helper()
	timeout := time.After(bustest.Patience)
	for {
		select {
		case e := <-r.events:
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(e.Type, " ", e.Face, " ", e.Text)), " "))
			if e.Type == kind {
				return lines
			}
		case <-timeout:
			r.t.Fatalf("no %s came, only %q", kind, lines)
		}
	}
}
