package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"wireface/agents/provider"
)

const (
	defaultRoom = "team"
	// faceGrace is how long a face may take to end its agent before it is killed.
	faceGrace = 15 * time.Second
)

var demoFaces = []string{"atlas", "nova", "jupiter"}

func (a *app) upCommand() *cobra.Command {
	var flags faceFlags
	cmd := &cobra.Command{
		Use:   "up [FACE...]",
		Short: "Open a room with these faces, or with one for each installed agent",
		Long:  "Opens a room, by default \"" + defaultRoom + "\", and shows its conversation. Ctrl-C ends the faces that it started.",
		RunE: func(cmd *cobra.Command, faces []string) error {
			if len(faces) == 0 && !flags.demo {
				if faces = provider.Installed(); len(faces) == 0 {
					tell("no Claude Code, Codex or OpenCode is on PATH, so this room has scripted demo agents")
					flags.demo = true
				}
			}
			if len(faces) == 0 {
				faces = demoFaces
			}
			return a.up(cmd.Context(), faces, flags)
		},
	}
	flags.addTo(cmd)
	return cmd
}

// up starts the faces one after another, so that they join in the order given. If one is refused,
// those started so far are ended.
func (a *app) up(ctx context.Context, faces []string, flags faceFlags) error {
	room := cmp.Or(a.room, defaultRoom)
	for _, name := range faces {
		if _, err := checkNames(name, room); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running errgroup.Group
	for _, name := range faces {
		child, joined, err := a.startFace(ctx, name, room, flags)
		if err == nil && !joined {
			err = child.Wait()
		}
		if err != nil || !joined {
			stop()
			_ = running.Wait() // the first failure is the one to report
			return err
		}
		running.Go(child.Wait)
		flags.listen = false // it acts once
	}
	go attend(ctx, a.data.Room(strings.ToLower(room)), true, !flags.headless)
	if err := running.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// startFace runs a face as a child, and returns when it is in the room or has given up.
func (a *app) startFace(ctx context.Context, name, room string, flags faceFlags) (child *exec.Cmd, joined bool, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, false, err
	}
	child = exec.CommandContext(ctx, self, "--under-up", "--data="+string(a.data), "--face="+name, "--room="+room,
		fmt.Sprint("--listen=", flags.listen), fmt.Sprint("--demo=", flags.demo), fmt.Sprint("--headless=", flags.headless))
	stdin, err := child.StdinPipe()
	if err != nil {
		return nil, false, err
	}
	stdout, err := child.StdoutPipe()
	if err != nil {
		return nil, false, err
	}
	child.Stderr, child.Cancel, child.WaitDelay = os.Stderr, stdin.Close, faceGrace
	if err := child.Start(); err != nil {
		return nil, false, err
	}
	return child, bufio.NewScanner(stdout).Scan(), nil
}
