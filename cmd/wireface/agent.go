package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"wireface/agents"
	"wireface/bus/msg"
	"wireface/bus/user"
)

func (a *app) agentCommand() *cobra.Command {
	return group("agent mode|use|model|new", "Change a running face's agent: its mode, kind, model or conversation",
		a.modeCommand(),
		a.configureCommand("use FACE AGENT", "Switch a face to another agent; each keeps its own conversation", 2,
			func(args []string) msg.Configure { return msg.Configure{Agent: args[1]} }),
		a.configureCommand("model FACE MODEL", `Give a face's agent a model: any name, or "default"`, 2,
			func(args []string) msg.Configure { return msg.Configure{Model: args[1]} }),
		a.configureCommand("new FACE", "Start a new conversation in the same folder", 1,
			func([]string) msg.Configure { return msg.Configure{Fresh: true} }),
	)
}

func (a *app) configureCommand(use, short string, arguments int, change func(args []string) msg.Configure) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: takes(arguments, arguments),
		RunE: a.inRoom(firstArgument, a.asUser(func(ctx context.Context, c *user.Conn, args []string) error {
			configure := change(args)
			configure.Face = args[0]
			options, err := c.Configure(ctx, configure)
			if err == nil {
				fmt.Println(oneLine(fmt.Sprintf("%s: %s, model %s, mode %s", args[0], options.Agent, cmp.Or(options.Model, "default"), options.Mode)))
			}
			return err
		})),
	}
}

func (a *app) modeCommand() *cobra.Command {
	var list, confirmed bool
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "mode FACE [MODE]",
		Short: "Show or change which actions a face's agent takes without asking",
		Args:  takes(1, 2),
		RunE: a.inRoom(firstArgument, func(ctx context.Context, c *user.Conn, args []string) error {
			options, err := c.Configure(ctx, msg.Configure{Face: args[0]})
			if err == nil && len(args) == 2 {
				err = a.asUser(func(ctx context.Context, c *user.Conn, args []string) (err error) {
					options, err = setMode(ctx, c, msg.Configure{Face: args[0], Mode: args[1], Confirmed: confirmed}, options.Modes)
					return err
				})(ctx, c, args)
			}
			switch {
			case err != nil:
				return err
			case list:
				return out.list(options.Modes, modeRows(options.Modes))
			case out.json:
				return out.encode(options.Setup)
			}
			_, err = fmt.Println(oneLine(options.Mode))
			return err
		}),
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the modes")
	cmd.Flags().BoolVarP(&confirmed, "yes", "y", false, "confirm a mode that stops the questions")
	out.addFlag(cmd)
	return cmd
}

// setMode has the user confirm a mode that stops the questions.
func setMode(ctx context.Context, c *user.Conn, change msg.Configure, modes []msg.Mode) (msg.Options, error) {
	i := slices.IndexFunc(modes, func(m msg.Mode) bool { return m.ID == change.Mode })
	if i >= 0 && modes[i].Freedom == agents.Unasked.String() && !modes[i].Current && !change.Confirmed {
		warning := oneLine(fmt.Sprintf("In the mode %s, %s runs commands and changes files without asking you.", change.Mode, change.Face))
		if !term.IsTerminal(int(os.Stdin.Fd())) {
			return msg.Options{}, errors.New(warning + " Confirm that with --yes")
		}
		fmt.Fprint(os.Stderr, warning+" Go on? [y/N] ")
		answer := make(chan string, 1)
		go func() {
			line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no line is a no
			answer <- strings.ToLower(strings.TrimSpace(line))
		}()
		select {
		case <-ctx.Done():
			return msg.Options{}, ctx.Err()
		case word := <-answer:
			if change.Confirmed = word == "y" || word == "yes"; !change.Confirmed {
				return msg.Options{}, errors.New("the mode is unchanged")
			}
		}
	}
	return c.Configure(ctx, change)
}

func modeRows(modes []msg.Mode) [][]string {
	rows := [][]string{{"MODE", "FREEDOM", "MEANS"}}
	for _, m := range modes {
		if m.Current {
			m.ID += " (current)"
		}
		rows = append(rows, []string{m.ID, m.Freedom, m.About})
	}
	return rows
}
