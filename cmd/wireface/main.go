// Command wireface gives coding agents a face and a voice. This package holds its flags, commands
// and wiring.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"

	"github.com/gen2brain/beeep"
	"github.com/spf13/cobra"

	"wireface/data"
)

func main() {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	beeep.AppName = "Wireface"
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process outright
	err := newApp().ExecuteContext(ctx)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(max(exit.ExitCode(), 1)) // the child has said why
	}
	if errors.Is(err, context.Canceled) {
		os.Exit(130)
	}
	if err != nil {
		tell(err.Error())
		os.Exit(1)
	}
}

// tell prints a message, as opposed to a result.
func tell(text string) { fmt.Fprintln(os.Stderr, "wireface: "+printable(text)) }

// app holds the flags that every command takes.
type app struct {
	data data.Dir
	room string
}

func newApp() *cobra.Command {
	a := &app{}
	var dataFlag string
	root := a.faceCommand()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.PersistentFlags().StringVar(&dataFlag, "data", "", "the data `folder` (default $WIREFACE_DATA, or your own)")
	root.PersistentFlags().StringVar(&a.room, "room", "", "the room's `name`; commands can leave it out when one room is running")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if cmd.Flags().Changed("room") && a.room == "" {
			_, err = data.RoomID("")
			return err
		}
		a.data, err = data.Locate(dataFlag)
		return err
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf(`%w: see "%s --help"`, err, cmd.CommandPath())
	})
	root.AddCommand(
		a.upCommand(), a.sayCommand(), a.stopCommand(), a.listenCommand(), a.rosterCommand(), a.watchCommand(),
		a.panelCommand(), a.permissionsCommand(), a.agentCommand(), providerCommand(), a.modelsCommand(), a.mcpCommand(),
		transcribeCommand(), setupCommand(),
	)
	cobra.MousetrapHelpText = "" // a face may be started from Explorer
	return root
}

// group is a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, RunE: func(cmd *cobra.Command, _ []string) error { return errors.New("usage: " + cmd.UseLine()) }}
	cmd.AddCommand(commands...)
	return cmd
}

// takes shows the command's form if an argument is missing, surplus or empty.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most || slices.Contains(args, "") {
			return errors.New("usage: " + cmd.UseLine())
		}
		return nil
	}
}
