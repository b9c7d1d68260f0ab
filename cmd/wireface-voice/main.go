// Command wireface-voice holds all of Wireface's native speech code, so that a crash in it costs
// only a restart of the voice. The wireface command runs it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wireface/data"
	"wireface/voice"
	"wireface/voice/models"
)

func main() {
	root := &cobra.Command{Use: "wireface-voice", Short: "Wireface's voice service", SilenceUsage: true, SilenceErrors: true}
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(serveCommand(), transcribeCommand(), synthesiseCommand())
	if err := root.Execute(); err != nil {
		if !errors.Is(err, errReported) {
			complain(err)
		}
		os.Exit(1)
	}
}

// errReported is a failure whose causes have been printed.
var errReported = errors.New("failed")

func complain(err error) { fmt.Fprintln(os.Stderr, "wireface-voice:", err) }

func serveCommand() *cobra.Command {
	var dir, room string
	cmd := &cobra.Command{
		Use: "serve --dir ROOMDIR --room NAME", Short: "Be a room's voice until it, or standard input, closes", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if dir == "" || room == "" {
				return errors.New("serve needs --dir and --room")
			}
			dir, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			ctx, cancel := context.WithCancel(cmd.Context())
			go func() {
				defer cancel()
				_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the host is gone
			}()
			return voice.Serve(ctx, dir, room, os.Stdout, slog.New(slog.NewTextHandler(os.Stderr, nil)))
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "", "the room's folder")
	cmd.Flags().StringVar(&room, "room", "", "the room's name, as other rooms show it")
	return cmd
}

// openStore returns the user's models, for commands whose standard output is their result.
func openStore() (*models.Store, error) {
	dir, err := data.Models()
	return models.Open(dir, os.Stderr), err
}
