// Package face is one face: it joins a room, runs its agent's turns one at a time, and holds the
// agent's open requests. It owns that work, so a change of host loses none of it.
package face

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"wireface/agents"
	"wireface/bus"
	"wireface/bus/msg"
	"wireface/data"
)

// Config describes a face.
type Config struct {
	ID      string
	Data    data.Dir
	Profile data.Profile
	// Room is the room's folder, in which the caller holds a seat.
	Room string
	// Listen opens the room's microphone on joining.
	Listen bool
	// Provider finds a kind of agent by its name. Env is the agent's environment.
	Provider func(name string) (agents.Provider, error)
	Env      []string
	Leases   data.Leases
	// Parent is who created this face, if an agent did.
	Parent string
	// Transient keeps the agent's settings and conversation out of the data folder.
	Transient bool
	// Asked is called, on a goroutine of its own, when a request opens and no other was open.
	Asked func()
	// Joined is called when the room first lets the face in.
	Joined func()
	// Tell shows the user what cannot go through the room.
	Tell func(text string)
	Log  *slog.Logger
}

type face struct {
	Config
	client *bus.Client
	folder string
	// wake tells the worker that a turn may be ready.
	wake chan struct{}
	// configuring is held for the whole of a change of setup, and is taken before mu.
	configuring sync.Mutex

	// mu covers the fields below, and is held while sending, so that the room hears of changes in
	// the order they were made.
	mu sync.Mutex
	setup
	hello    msg.Hello
	notes    []string // for the agent's next prompt
	welcomed bool
	notices  []string // kept until the room has let the face in
	turns    []*turn  // not yet settled, oldest first
	running  *turn    // the one that the agent is on, even if it has been dropped
	requests []*request
}

// Run runs a face until ctx ends or the room refuses it. The agent has ended when it returns.
func Run(ctx context.Context, cfg Config) error {
	folder, err := cfg.Data.Folder(cfg.Profile)
	if err != nil {
		return fmt.Errorf("%s: %w", cfg.Data.ProfilePath(cfg.ID), err)
	}
	client, err := bus.Connect(cfg.Room, bus.Face(cfg.ID))
	if err != nil {
		return err
	}
	p := cfg.Profile
	f := &face{Config: cfg, client: client, folder: folder, wake: make(chan struct{}, 1), hello: msg.Hello{
		Instance: rand.Text(), Name: p.Name, Aliases: p.Room.Aliases, Parent: cfg.Parent, Folder: comparablePath(folder),
		PID: os.Getpid(), Mute: !p.Voice.On, Lead: p.Room.Lead, Listen: cfg.Listen, Listened: p.Voice.Listening,
		Status: msg.Status{Starting: p.Backend.AutoStart},
	}}

	defer client.Close()
	if err := f.loadSetup(); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	var working sync.WaitGroup
	w := &worker{face: f}
	working.Go(func() { w.work(ctx) })
	defer working.Wait()
	defer stop()
	defer client.Close() // leave the roster now, since the agent may take a while to end
	return f.serve(ctx)
}

// comparablePath spells a folder so that the room can compare it with others as text.
func comparablePath(folder string) string {
	if folder = filepath.ToSlash(folder); runtime.GOOS == "linux" {
		return folder
	}
	return strings.ToLower(folder)
}

func (f *face) serve(ctx context.Context) error {
	told := false
	for {
		select {
		case <-ctx.Done():
			return nil
		case d, open := <-f.client.Inbox():
			if !open {
				return bus.ErrClosed
			}
			switch m := d.Msg.(type) {
			case bus.Hostless:
				if !told {
					f.Tell(bus.ErrNoAnswer.Error())
				}
				told = true
			case msg.Welcome:
				if m.Refusal != "" {
					return errors.New("the room refused this face: " + m.Refusal)
				}
				if told {
					f.Tell("the room has a host again")
				}
				told = false
			case msg.Remember:
				f.remember(m)
			case msg.Configure:
				go func() { d.Reply(f.configure(ctx, m)) }()
			}
			f.receive(d)
		}
	}
}

func (f *face) receive(d bus.Delivery) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch m := d.Msg.(type) {
	case bus.Connected:
		f.greet()
	case msg.Welcome:
		f.welcome()
	case msg.Prompt:
		f.queue(m)
	case msg.Release:
		f.release(m.Turn)
	case msg.Cancel:
		f.drop(func(t *turn) bool { return t.Turn == m.Turn })
	case msg.Settle:
		f.drop(func(t *turn) bool { return t.Turn == m.Turn })
	case msg.Stop:
		f.drop(func(*turn) bool { return true })
		f.withdraw(func(*request) bool { return true })
	case msg.Answer:
		d.Reply(nil, f.answer(m))
	}
}

// greet tells a host, who may be new, all that the face has under way.
func (f *face) greet() {
	hello := f.hello
	var following []any
	for _, t := range f.turns {
		p := t.Prompt
		p.Text, p.Question = "", ""
		if hello.Turns = append(hello.Turns, p); t.result != nil {
			following = append(following, *t.result)
		}
	}
	for _, r := range f.requests {
		following = append(following, r.Request)
	}
	hello.Following = len(following)
	f.send(hello)
	for _, m := range following {
		f.send(m)
	}
}

func (f *face) welcome() {
	if f.welcomed {
		return
	}
	f.welcomed = true
	f.hello.Lead, f.hello.Listen, f.hello.Listened = "", false, false
	for _, text := range f.notices {
		f.send(msg.Notice{Text: text})
	}
	go f.Joined()
}

// send needs mu. What is lost while there is no host is made up for by greet.
func (f *face) send(m any) {
	if err := f.client.Send(bus.Room, m); err != nil {
		f.Log.Debug("not sent", "error", err)
	}
}

func (f *face) remember(m msg.Remember) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.Parent != "" {
		return // a child has no profile
	}
	if err := f.Data.EditProfile(f.ID, data.Set("voice.listening", m.Listening)); err != nil {
		f.announce("The microphone setting was not saved: " + err.Error())
	}
}
