// Package user is a connection to a room on the user's behalf, for the commands and the MCP server.
package user

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"wireface/bus"
	"wireface/bus/msg"
)

// Conn is a connection to a room.
type Conn struct {
	*bus.Client
	// Roster is as of the last Look.
	Roster msg.Roster
	// Hostless is called when the room has gone without a host for a while. It may be nil.
	Hostless func()
}

// Dial connects to the room whose folder is dir, and looks at it.
func Dial(ctx context.Context, dir string) (*Conn, error) {
	client, err := bus.Connect(dir, bus.NewUser())
	if err != nil {
		return nil, err
	}
	c := &Conn{Client: client}
	if err := c.Look(ctx); err != nil {
		client.Close()
		return nil, err
	}
	return c, nil
}

// Look brings Roster up to date.
func (c *Conn) Look(ctx context.Context) error {
	var roster msg.Roster
	err := c.Call(ctx, bus.Room, msg.Look{}, &roster)
	if err == nil {
		c.Roster = roster
	}
	return err
}

// Member finds a face in Roster.
func (c *Conn) Member(face string) (msg.Member, bool) {
	if i := slices.IndexFunc(c.Roster.Members, func(m msg.Member) bool { return strings.EqualFold(m.Face, face) }); i >= 0 {
		return c.Roster.Members[i], true
	}
	return msg.Member{}, false
}

// Configure changes a face's setup, or with no change only reads it.
func (c *Conn) Configure(ctx context.Context, change msg.Configure) (options msg.Options, err error) {
	err = c.Call(ctx, bus.Room, change, &options)
	return options, err
}

// Watch shows the events after number seq, until ctx ends, show fails or the room closes.
func (c *Conn) Watch(ctx context.Context, seq uint64, show func(msg.Event) error) error {
	return c.follow(ctx, seq, nil, show, func(msg.Roster) uint64 { return math.MaxUint64 })
}

// Ask sends a msg.Say or a msg.Delegate, and shows the events of its round until that and its lead's
// work have ended. It fails if an agent failed and none answered.
func (c *Conn) Ask(ctx context.Context, question any, show func(msg.Event) error) error {
	var said msg.Said
	answered := map[string]bool{}
	var failure error
	ask := func() (bool, error) {
		err := c.Call(ctx, bus.Room, question, &said)
		return said.Round != "", err
	}
	err := c.follow(ctx, c.Roster.Seq, ask, func(e msg.Event) error {
		if e.Round != said.Round || e.Type == msg.UserSaid {
			return nil
		}
		if e.Type == msg.FaceSaid && e.Role == msg.Lead {
			answered[e.Face] = true
		} else if e.Type == msg.Failure && e.Role != msg.Comment && e.Role != msg.Conclude {
			delete(answered, e.Face)
			failure = fmt.Errorf("%s could not answer: %s", e.Name, e.Text)
		}
		return show(e)
	}, func(roster msg.Roster) uint64 {
		// The first roster that no longer lists the round tells which event is its last.
		if roster.Seq >= said.Seq && !slices.Contains(roster.Open, said.Round) {
			return roster.Seq
		}
		return math.MaxUint64
	})
	if err != nil || len(answered) > 0 {
		return err
	}
	return failure
}

// follow starts to read the transcript, calls begin, and shows events up to the lowest number that
// last returns for a roster.
func (c *Conn) follow(ctx context.Context, seq uint64, begin func() (bool, error), show func(msg.Event) error, last func(msg.Roster) uint64) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	events, err := c.Follow(ctx, seq)
	if err != nil {
		return err
	}
	if begin != nil {
		if goOn, err := begin(); err != nil || !goOn {
			return err
		}
	}
	for end := uint64(math.MaxUint64); seq < end && err == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case e := <-events:
			seq, err = e.Seq, show(e)
		case d, open := <-c.Inbox():
			if !open {
				return bus.ErrClosed
			}
			if roster, ok := c.rosterIn(ctx, d); ok && roster.Trouble != "" && begin != nil {
				err = errors.New("the question was sent, but its round cannot be shown: " + roster.Trouble)
			} else if ok {
				end = min(end, last(roster))
			}
		}
	}
	return err
}

// rosterIn returns the roster that a delivery brings or, after a change of host, calls for.
func (c *Conn) rosterIn(ctx context.Context, d bus.Delivery) (msg.Roster, bool) {
	switch m := d.Msg.(type) {
	case msg.Roster:
		return m, true
	case bus.Connected:
		err := c.Look(ctx)
		return c.Roster, err == nil
	case bus.Hostless:
		if c.Hostless != nil {
			c.Hostless()
		}
	}
	return msg.Roster{}, false
}
