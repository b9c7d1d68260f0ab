package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wireface/agents/catalog"
	"wireface/agents/provider"
	"wireface/bus/msg"
	"wireface/bus/user"
)

func providerCommand() *cobra.Command {
	out := printer{w: os.Stdout}
	ls := &cobra.Command{
		Use:   "ls",
		Short: "List the kinds of agent, with their modes",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			type row struct {
				Provider   string   `json:"provider"`
				Installed  bool     `json:"installed"`
				Modes      []string `json:"modes"`
				Default    string   `json:"default"`
				Unattended string   `json:"unattended"`
			}
			var items []row
			rows, installed := [][]string{{"PROVIDER", "ON PATH", "MODES, DEFAULT FIRST", "UNATTENDED"}}, provider.Installed()
			for _, p := range provider.All {
				r := row{Provider: p.Name, Installed: slices.Contains(installed, p.Name), Default: p.Modes[0].ID, Unattended: p.Modes.Unattended().ID}
				for _, m := range p.Modes {
					r.Modes = append(r.Modes, m.ID)
				}
				items = append(items, r)
				rows = append(rows, []string{p.Name, map[bool]string{true: "yes", false: "no"}[r.Installed], strings.Join(r.Modes, ", "), r.Unattended})
			}
			return out.list(items, rows)
		},
	}
	out.addFlag(ls)
	return group("provider ls", "List the kinds of agent", ls)
}

func (a *app) modelsCommand() *cobra.Command {
	out := printer{w: os.Stdout}
	ls := &cobra.Command{
		Use:   "ls [AGENT]",
		Short: "List the models for one kind of agent, or for all",
		Args:  takes(0, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return a.listModels(cmd.Context(), args, out) },
	}
	out.addFlag(ls)
	refresh := &cobra.Command{
		Use:   "refresh",
		Short: "Download the model lists again now",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := catalog.Load(cmd.Context(), a.data.Cache(), true)
			if err == nil {
				tell("the model lists are up to date")
			}
			return err
		},
	}
	return group("models ls|refresh", "List the models that the agents can use", ls, refresh)
}

func (a *app) listModels(ctx context.Context, only []string, out printer) error {
	for _, name := range only {
		if _, err := provider.Lookup(name); err != nil {
			return err
		}
	}
	known, err := catalog.Load(ctx, a.data.Cache(), false)
	if err != nil {
		tell(err.Error() + "; these are from the cache and the running agents")
	}
	type row struct {
		Agent string `json:"agent"`
		catalog.Model
	}
	items, rows, own := []row{}, [][]string{{"AGENT", "MODEL", "NAME"}}, a.ownModels(ctx)
	for _, p := range provider.All {
		if len(only) == 0 || only[0] == p.Name {
			for _, m := range known.For(p.Name, own[p.Name]) {
				items, rows = append(items, row{p.Name, m}), append(rows, []string{p.Name, m.ID, m.Name})
			}
		}
	}
	return out.list(items, rows)
}

// ownModels returns what the running agents list, by their kind. One that cannot be asked adds nothing.
func (a *app) ownModels(ctx context.Context) map[string][]string {
	own := map[string][]string{}
	rooms, _ := a.runningRooms()
	for _, id := range rooms {
		c, err := user.Dial(ctx, a.data.Room(id))
		if err != nil {
			continue
		}
		for _, m := range c.Roster.Members {
			options, _ := c.Configure(ctx, msg.Configure{Face: m.Face})
			own[m.Agent] = append(own[m.Agent], options.Models...)
		}
		c.Close()
	}
	return own
}
