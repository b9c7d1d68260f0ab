package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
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
	var l launch
	cmd := &cobra.Command{
		Use:   "up [FACE...]",
		Short: "Open a room with these faces, or with one for each installed agent",
		Long:  "Opens a room, by default \"" + defaultRoom + "\", and shows its conversation. Ctrl-C ends the faces that it started.",
		RunE: func(cmd *cobra.Command, faces []string) error {
			if err := a.requireUser(); err != nil {
				return err
			}
			if len(faces) == 0 && !l.Demo {
				if faces = provider.Installed(); len(faces) == 0 {
					tell("no coding agent is on PATH, so this room has scripted demo agents")
					l.Demo = true
				}
			}
			if len(faces) == 0 {
				faces = demoFaces
			}
			return a.up(cmd.Context(), faces, l)
		},
	}
	l.addFlags(cmd)
	return cmd
}

// up starts the faces one after another, so that they join in the order given. If one is refused,
// those started so far are ended.
func (a *app) up(ctx context.Context, faces []string, l launch) error {
	l.Room = cmp.Or(a.room, defaultRoom)
	for _, name := range faces {
		if _, err := checkNames(name, l.Room); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running errgroup.Group
	for _, l.Name = range faces {
		child, joined, err := a.startFace(ctx, l, os.Stderr)
		if err == nil && !joined {
			err = child.Wait()
		}
		if err != nil || !joined {
			stop()
			_ = running.Wait() // the first failure is the one to report
			return err
		}
		running.Go(child.Wait)
		l.Listen = false // it acts once
	}
	go attend(ctx, a.data.Room(strings.ToLower(l.Room)), true, !l.Headless)
	if err := running.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// startFace runs a face as a child, and returns when it is in the room or has given up.
func (a *app) startFace(ctx context.Context, l launch, messages io.Writer) (child *exec.Cmd, joined bool, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, false, err
	}
	child = exec.CommandContext(ctx, self, "--managed", "--data="+string(a.data), "--face="+l.Name)
	stdin, err := child.StdinPipe()
	if err != nil {
		return nil, false, err
	}
	stdout, err := child.StdoutPipe()
	if err != nil {
		return nil, false, err
	}
	child.Stderr, child.Cancel, child.WaitDelay = messages, stdin.Close, faceGrace
	if err := child.Start(); err != nil {
		return nil, false, err
	}
	return child, json.NewEncoder(stdin).Encode(l) == nil && bufio.NewScanner(stdout).Scan(), nil
}
