package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/user"
)

func (a *app) watchCommand() *cobra.Command {
	var history bool
	out := printer{w: os.Stdout, everything: true}
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Follow the conversation until the room closes",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, func(ctx context.Context, c *user.Conn, _ []string) error {
			after := c.Roster.Seq
			if history {
				after = 0
			}
			switch err := c.Watch(ctx, after, out.event); {
			case errors.Is(err, bus.ErrClosed):
				tell(err.Error())
			case ctx.Err() == nil:
				return err
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&history, "history", false, "first replay the stored events")
	out.addFlag(cmd)
	return cmd
}
