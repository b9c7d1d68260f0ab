package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"wireface/agents/demo"
	"wireface/agents/provider"
	"wireface/data"
	"wireface/face/tools"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve MCP on standard input and output, for an agent that supervises others",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var children sync.WaitGroup
			defer children.Wait()
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			supervisor := tools.Supervisor{
				Caller: a.caller(), Connect: a.connect, Provider: providers(""),
				Taken: func(id string) bool {
					_, err := os.Stat(a.data.Face(id))
					return err == nil
				},
				Spawn: func(room, id, parent string, profile data.Profile) error {
					if b := profile.Backend; b.Options.CLIPath == "" && b.Type != demo.Name && !slices.Contains(provider.Installed(), b.Type) {
						return errors.New(b.Type + " is not installed")
					}
					var said strings.Builder
					child, joined, err := a.startFace(ctx, launch{Name: id, Room: room, Parent: parent, Profile: &profile, Headless: true}, &said)
					if err != nil {
						return err
					}
					if !joined {
						return errors.Join(child.Wait(), errors.New(strings.TrimSpace(said.String())))
					}
					children.Go(func() { _ = child.Wait() }) // the roster shows that it has gone
					return nil
				},
			}
			return supervisor.Server().Run(ctx, &mcp.StdioTransport{})
		},
	}
}
