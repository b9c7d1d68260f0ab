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
	"time"

	"wireface/agents"
	"wireface/bus"
	"wireface/bus/msg"
	"wireface/data"
)

// hostPatience is how long the room may be without a host before the user is told.
const hostPatience = 2 * time.Second

// Config describes a face.
type Config struct {
	ID      string
	Data    data.Dir
	Profile data.Profile
	// Room is the room's folder, in which the caller holds a seat.
	Room string
	// Listen opens the room's microphone on joining.
	Listen bool
	// Start launches the agent that the profile names, with Env as its environment.
	Start agents.Start
	Env   []string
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

	// mu covers the fields below, and is held while sending, so that the room hears of changes in
	// the order they were made.
	mu       sync.Mutex
	hello    msg.Hello
	welcomed bool
	notices  []string // kept until the room has let the face in
	turns    []*turn  // not yet settled, oldest first
	requests []*request
}

// Run runs a face until ctx ends or the room refuses it. The agent has ended when it returns.
func Run(ctx context.Context, cfg Config) error {
	folder, err := cfg.Data.Folder(cfg.Profile)
	if err != nil {
		return fmt.Errorf("%s: %w", cfg.Data.ProfilePath(cfg.ID), err)
	}
	state, err := cfg.Data.LoadState(cfg.ID)
	if err != nil {
		return err
	}
	client, err := bus.Connect(cfg.Room, bus.Face(cfg.ID))
	if err != nil {
		return err
	}
	p := cfg.Profile
	f := &face{Config: cfg, client: client, folder: folder, wake: make(chan struct{}, 1), hello: msg.Hello{
		Instance: rand.Text(), Name: p.Name, Aliases: p.Room.Aliases, Agent: p.Backend.Type, Folder: comparablePath(folder),
		PID: os.Getpid(), Mute: !p.Voice.On, Lead: p.Room.Lead, Listen: cfg.Listen, Listened: p.Voice.Listening,
		Status: msg.Status{Starting: p.Backend.AutoStart},
	}}

	ctx, stop := context.WithCancel(ctx)
	var working sync.WaitGroup
	w := &worker{face: f, session: state.Conversations[p.Backend.Type][folder]}
	working.Go(func() { w.work(ctx) })
	defer working.Wait()
	defer stop()
	defer client.Close()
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
	hostless, told := time.After(hostPatience), false
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-hostless:
			f.Tell(bus.ErrNoAnswer.Error())
			told = true
		case d, open := <-f.client.Inbox():
			if !open {
				return bus.ErrClosed
			}
			switch m := d.Msg.(type) {
			case bus.Disconnected:
				if hostless == nil {
					hostless = time.After(hostPatience)
				}
			case msg.Welcome:
				if m.Refusal != "" {
					return errors.New("the room refused this face: " + m.Refusal)
				}
				if told {
					f.Tell("the room has a host again")
				}
				hostless, told = nil, false
			case msg.Remember:
				if err := f.Data.RememberListening(f.ID, m.Listening); err != nil {
					f.notice("The microphone setting was not saved: " + err.Error())
				}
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

func (f *face) notice(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if text = shorten(text, maxLine); f.welcomed {
		f.send(msg.Notice{Text: text})
	} else {
		f.notices = append(f.notices, text)
	}
}

// setStatus needs mu.
func (f *face) setStatus(status msg.Status) {
	if status != f.hello.Status {
		f.hello.Status = status
		f.send(status)
	}
}
