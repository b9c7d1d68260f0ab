package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/msg"
)

func (a *app) permissionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "permissions ls|allow|deny",
		Short: "List and answer the agents' permission requests",
		RunE:  func(cmd *cobra.Command, _ []string) error { return errors.New("usage: " + cmd.UseLine()) },
	}
	cmd.AddCommand(a.requestsCommand(), a.answerCommand("allow", true), a.answerCommand("deny", false))
	return cmd
}

func (a *app) requestsCommand() *cobra.Command {
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "ls",
		Short: "List the open requests, oldest first",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, func(_ context.Context, c *conn, _ []string) error {
			rows := [][]string{{"ID", "FACE", "TOOL", "WANTS TO"}}
			for _, q := range c.roster.Requests {
				rows = append(rows, []string{q.ID, q.Face, q.Tool, q.Action})
			}
			return out.list(c.roster.Requests, rows)
		}),
	}
	out.addFlag(cmd)
	return cmd
}

func (a *app) answerCommand(verb string, allow bool) *cobra.Command {
	var all bool
	answer := msg.Answer{Allow: allow}
	cmd := &cobra.Command{
		Use:   verb + " FACE [ID]",
		Short: strings.ToUpper(verb[:1]) + verb[1:] + " a face's request; the ID can be left out when it has only one",
		Args:  takes(1, 2),
		RunE: a.inRoom(func(args []string) string { return args[0] }, a.asUser(func(ctx context.Context, c *conn, args []string) error {
			chosen, err := choose(c.roster.Requests, args[0], args[1:], all)
			for _, q := range chosen {
				answer.Face, answer.ID = q.Face, q.ID
				if refused := c.Call(ctx, bus.Room, answer, nil); refused != nil {
					err = errors.Join(err, refused)
					continue
				}
				fmt.Printf("%s %s: %s\n", answer.Outcome(), q.ID, oneLine(q.Action))
			}
			return err
		})),
	}
	cmd.Flags().BoolVar(&all, "all", false, verb+" all of the face's open requests")
	if !allow {
		cmd.Flags().StringVar(&answer.Message, "message", "", "tell the agent why, or what to do instead")
	}
	return cmd
}

// choose picks the requests that an answer is for: the one with the id, if one is given. It never guesses.
func choose(open []msg.Request, face string, id []string, all bool) ([]msg.Request, error) {
	open = slices.DeleteFunc(slices.Clone(open), func(q msg.Request) bool {
		return !strings.EqualFold(q.Face, face) || len(id) > 0 && !strings.EqualFold(q.ID, id[0])
	})
	switch {
	case len(id) > 0 && all:
		return nil, errors.New("give an ID or --all, not both")
	case len(id) > 0 && len(open) == 0:
		return nil, fmt.Errorf("%s has no open request %.40q: it may have been answered or withdrawn", face, id[0])
	case len(open) == 0:
		return nil, fmt.Errorf("%s has no open request", face)
	case len(open) > 1 && !all:
		return nil, fmt.Errorf(`%s has %d open requests: give an ID from "wireface permissions ls", or --all`, face, len(open))
	}
	return open, nil
}
