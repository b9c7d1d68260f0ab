package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"wireface/bus"
)

func (a *app) watchCommand() *cobra.Command {
	var history bool
	out := printer{w: os.Stdout, everything: true}
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Follow the conversation until the room closes",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, func(ctx context.Context, c *conn, _ []string) error {
			if history {
				return c.watch(ctx, 0, out)
			}
			return c.watch(ctx, c.roster.Seq, out)
		}),
	}
	cmd.Flags().BoolVar(&history, "history", false, "first replay the stored events")
	out.addFlag(cmd)
	return cmd
}

// watch prints the events after number seq, until ctx ends or the room closes.
func (c *conn) watch(ctx context.Context, seq uint64, out printer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	events, err := c.Follow(ctx, seq)
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case e := <-events:
			err = out.event(e)
		case _, open := <-c.Inbox():
			if !open {
				tell(bus.ErrClosed.Error())
				return nil
			}
		}
	}
	return err
}
