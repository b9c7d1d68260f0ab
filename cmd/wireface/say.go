package main

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/msg"
)

func (a *app) sayCommand() *cobra.Command {
	var to string
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "say TEXT",
		Short: "Say something to the room, and print the round",
		Long:  "Sends TEXT as if it were typed into the panel. Returns when the round and its lead's work have ended.",
		Args:  takes(1, math.MaxInt),
		RunE: a.inRoom(func([]string) string { return to }, a.asUser(func(ctx context.Context, c *conn, words []string) error {
			return c.say(ctx, msg.Say{Text: strings.Join(words, " "), To: to}, out)
		})),
	}
	cmd.Flags().StringVar(&to, "to", "", "ask this `face` first")
	out.addFlag(cmd)
	return cmd
}

func (c *conn) say(ctx context.Context, say msg.Say, out printer) error {
	if !utf8.ValidString(say.Text) {
		return errors.New("the text is not valid UTF-8: check your terminal's encoding")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	seq := c.roster.Seq
	events, err := c.Follow(ctx, seq)
	if err != nil {
		return err
	}
	var said msg.Said
	if err := c.Call(ctx, bus.Room, say, &said); err != nil || said.Round == "" {
		return err
	}

	// The first roster that no longer lists the round tells which event is its last.
	var outcome outcome
	for last := uint64(math.MaxUint64); seq < last; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case e := <-events:
			if seq = e.Seq; e.Round == said.Round && e.Type != msg.UserSaid {
				outcome.add(e)
				if err := out.event(e); err != nil {
					return err
				}
			}
		case d, open := <-c.Inbox():
			if !open {
				return bus.ErrClosed
			}
			roster, isRoster := d.Msg.(msg.Roster)
			if _, reconnected := d.Msg.(bus.Connected); reconnected {
				isRoster = c.look(ctx) == nil
				roster = c.roster
			}
			if isRoster && roster.Trouble != "" {
				return errors.New("the question was sent, but its round cannot be shown: " + roster.Trouble)
			}
			if isRoster && roster.Seq >= said.Seq && !slices.Contains(roster.Open, said.Round) {
				last = min(last, roster.Seq)
			}
		}
	}
	return outcome.err()
}

// outcome is how a round went, for the exit status.
type outcome struct {
	answered bool
	failure  string
}

func (o *outcome) add(e msg.Event) {
	o.answered = o.answered || e.Type == msg.FaceSaid
	if e.Type == msg.Failure {
		o.failure = e.Name + " could not answer: " + e.Text
	}
}

func (o *outcome) err() error {
	if o.answered || o.failure == "" {
		return nil
	}
	return errors.New(o.failure)
}
