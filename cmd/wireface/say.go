package main

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"wireface/bus/msg"
	"wireface/bus/user"
)

func (a *app) sayCommand() *cobra.Command {
	var to string
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "say TEXT",
		Short: "Say something to the room, and print the round",
		Long:  "Sends TEXT as if it were typed into the panel. Returns when the round and its lead's work have ended.",
		Args:  takes(1, math.MaxInt),
		RunE: a.inRoom(func([]string) string { return to }, a.asUser(func(ctx context.Context, c *user.Conn, words []string) error {
			text := strings.Join(words, " ")
			if !utf8.ValidString(text) {
				return errors.New("the text is not valid UTF-8: check your terminal's encoding")
			}
			return c.Ask(ctx, msg.Say{Text: text, To: to}, out.event)
		})),
	}
	cmd.Flags().StringVar(&to, "to", "", "ask this `face` first")
	out.addFlag(cmd)
	return cmd
}
