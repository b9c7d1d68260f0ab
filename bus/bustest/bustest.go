// Package bustest runs a real bus for tests, in which the test plays the room.
package bustest

import (
	"log/slog"
	"testing"
	"time"

	"wireface/bus"
)

// Patience is how long a test waits for something that should happen at once.
const Patience = 30 * time.Second

// Room is a running bus with its Room client.
type Room struct {
	*bus.Client
	Dir        string
	Transcript *bus.Transcript
	Server     *bus.Server
}

// Start opens a room in a temporary folder.
func Start(t testing.TB) *Room {
	t.Helper()
	return StartIn(t, t.TempDir())
}

// StartIn opens the room whose folder is dir.
func StartIn(t testing.TB, dir string) *Room {
	t.Helper()
	seat, err := bus.Join(dir)
	check(t, err)
	r := &Room{Dir: dir}
	r.host(t)
	t.Cleanup(func() {
		r.Close()
		r.Server.Close()
		check(t, seat.Leave())
	})
	return r
}

// HandOver stops the server and starts another, as a change of host does.
func (r *Room) HandOver(t testing.TB) {
	t.Helper()
	r.Close()
	r.Server.Close()
	r.host(t)
}

func (r *Room) host(t testing.TB) {
	t.Helper()
	var err error
	r.Server, err = bus.Serve(r.Dir, slog.New(slog.DiscardHandler))
	check(t, err)
	r.Client, err = bus.Connect(r.Dir, bus.Room)
	check(t, err)
	r.Transcript, err = r.Client.Transcript(t.Context())
	check(t, err)
	r.Server.Open()
}

// Connect adds a client to the room in dir, for the length of the test.
func Connect(t testing.TB, dir string, id bus.ID) *bus.Client {
	t.Helper()
	c, err := bus.Connect(dir, id)
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

// Next returns the next message of type M that reaches c, skipping all others.
func Next[M any](t testing.TB, c *bus.Client) (M, bus.Delivery) {
	t.Helper()
	timeout := time.After(Patience)
	for {
		select {
		case d, open := <-c.Inbox():
			m, ok := d.Msg.(M)
			if !open {
				t.Fatalf("the client closed before a %T came", m)
			}
			if ok {
				return m, d
			}
		case <-timeout:
			t.Fatalf("no %T came", *new(M))
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
