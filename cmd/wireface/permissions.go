package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/bus/user"
)

func (a *app) permissionsCommand() *cobra.Command {
	return group("permissions ls|allow|deny", "List and answer the agents' permission requests",
		a.requestsCommand(), a.answerCommand("allow", true), a.answerCommand("deny", false))
}

func (a *app) requestsCommand() *cobra.Command {
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "ls",
		Short: "List the open requests, oldest first",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, func(_ context.Context, c *user.Conn, _ []string) error {
			rows := [][]string{{"ID", "FACE", "TOOL", "REQUEST"}}
			for _, q := range c.Roster.Requests {
				rows = append(rows, []string{q.ID, q.Face, q.Tool, q.Action})
				for _, choice := range q.Choices {
					rows = append(rows, []string{"", "", "", "  --choice " + choice.ID + ": " + choice.Label})
				}
			}
			return out.list(c.Roster.Requests, rows)
		}),
	}
	out.addFlag(cmd)
	return cmd
}

func (a *app) answerCommand(verb string, allow bool) *cobra.Command {
	var all bool
	var input string
	answer := msg.Answer{Allow: allow}
	cmd := &cobra.Command{
		Use:   verb + " FACE [ID]",
		Short: strings.ToUpper(verb[:1]) + verb[1:] + " a face's request; the ID can be left out when it has only one",
		Args:  takes(1, 2),
	}
	cmd.RunE = a.inRoom(firstArgument, a.asUser(func(ctx context.Context, c *user.Conn, args []string) error {
		if cmd.Flags().Changed("input") {
			if err := json.Unmarshal([]byte(input), &answer.Input); err != nil {
				return fmt.Errorf("--input is not JSON: %w", err)
			}
		}
		chosen, err := choose(c.Roster.Requests, args[0], args[1:], all)
		if err != nil {
			return err
		}
		return answerEach(ctx, c, chosen, answer)
	}))
	flags := cmd.Flags()
	flags.BoolVar(&all, "all", false, verb+" all of the face's open requests")
	flags.StringVar(&answer.Choice, "choice", "", "answer with this one of the request's choices")
	cmd.MarkFlagsMutuallyExclusive("all", "choice")
	if !allow {
		flags.StringVar(&answer.Message, "message", "", "tell the agent why, or what to do instead")
		flags.BoolVar(&answer.Interrupt, "interrupt", false, "also end the agent's turn")
		return cmd
	}
	flags.StringVar(&answer.Message, "message", "", "answer the agent's question in your own words")
	flags.BoolVar(&answer.Always, "always", false, "allow the same action from now on, until the agent restarts")
	flags.StringVar(&input, "input", "", "allow the action with this `JSON` as its input instead")
	cmd.MarkFlagsMutuallyExclusive("all", "input")
	return cmd
}

func answerEach(ctx context.Context, c *user.Conn, requests []msg.Request, answer msg.Answer) (err error) {
	interrupt := answer.Interrupt
	for i, q := range requests {
		// An interruption withdraws the other requests, so it goes with the last.
		answer.Face, answer.ID, answer.Interrupt = q.Face, q.ID, interrupt && i == len(requests)-1
		if refused := c.Call(ctx, bus.Room, answer, nil); refused != nil {
			err = errors.Join(err, refused)
			continue
		}
		fmt.Printf("%s %s: %s\n", answer.Outcome(), q.ID, oneLine(q.Summary(answer)))
	}
	return err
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
