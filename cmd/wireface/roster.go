package main

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"wireface/bus/msg"
	"wireface/bus/user"
)

func (a *app) rosterCommand() *cobra.Command {
	out := printer{w: os.Stdout}
	cmd := &cobra.Command{
		Use:   "roster",
		Short: "List who is in the room",
		Args:  takes(0, 0),
		RunE: a.inRoom(nil, func(_ context.Context, c *user.Conn, _ []string) error {
			rows := [][]string{{"FACE", "AGENT", "STATE", "MODE", "USED", "NOTES"}}
			for _, m := range c.Roster.Members {
				rows = append(rows, []string{m.Face, m.Agent, string(m.State), m.Mode, used(m.Usage), notes(m)})
			}
			return out.list(c.Roster.Members, rows)
		}),
	}
	out.addFlag(cmd)
	return cmd
}

func notes(m msg.Member) string {
	var notes []string
	for _, note := range []struct {
		holds bool
		text  string
	}{
		{m.Unattended, "PERMISSIONS SKIPPED"}, {m.Unheld, "cannot be held read-only"}, {m.Parent != "", "child of " + m.Parent},
		{m.Host, "hosts"}, {m.Floor, "has the floor"}, {m.Writer, "writes"}, {m.Selected, "selected"}, {m.Detail != "", m.Detail},
	} {
		if note.holds {
			notes = append(notes, note.text)
		}
	}
	return strings.Join(notes, ", ")
}
