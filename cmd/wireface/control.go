package main

import (
	"context"
	"fmt"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/bus/user"
)

func (a *app) stopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Silence the room and cancel every turn",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, a.asUser(func(ctx context.Context, c *user.Conn, _ []string) error {
			return c.Call(ctx, bus.Room, msg.Stop{}, nil)
		})),
	}
}

func (a *app) listenCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "listen on|off",
		Short:     "Open or close the room's microphone",
		ValidArgs: []string{"on", "off"},
		Args: func(cmd *cobra.Command, args []string) error {
			if cobra.OnlyValidArgs(cmd, args) != nil {
				args = nil
			}
			return takes(1, 1)(cmd, args)
		},
		RunE: a.inRoom(nil, a.asUser(func(ctx context.Context, c *user.Conn, args []string) error {
			return c.Call(ctx, bus.Room, msg.Listen{On: args[0] == "on"}, nil)
		})),
	}
}

func (a *app) panelCommand() *cobra.Command {
	var urlOnly bool
	cmd := &cobra.Command{
		Use:   "panel",
		Short: "Open the room's panel in your browser",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, a.asUser(func(ctx context.Context, c *user.Conn, _ []string) error {
			if !urlOnly {
				return openPanel(ctx, c)
			}
			link, err := panelLink(ctx, c)
			if err == nil {
				_, err = fmt.Println(link)
			}
			return err
		})),
	}
	cmd.Flags().BoolVar(&urlOnly, "url", false, "print a link that works once, instead")
	return cmd
}

func panelLink(ctx context.Context, c *user.Conn) (string, error) {
	var link msg.Link
	err := c.Call(ctx, bus.Room, msg.PanelLink{}, &link)
	return link.URL, err
}

func openPanel(ctx context.Context, c *user.Conn) error {
	link, err := panelLink(ctx, c)
	if err != nil {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(link); err != nil {
		return fmt.Errorf(`no browser opened the panel (%s): "wireface panel --url" prints a link`, err.Error())
	}
	return nil
}
