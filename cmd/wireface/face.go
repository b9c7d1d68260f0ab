package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"gopkg.in/natefinch/lumberjack.v2"

	"wireface/bus"
	"wireface/data"
	"wireface/face"
	"wireface/room"
)

// faceFlags are the flags of one face, which "up" hands on.
type faceFlags struct {
	listen, headless, demo bool
}

func (f *faceFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.listen, "listen", false, "open the room's microphone")
	cmd.Flags().BoolVar(&f.headless, "headless", false, "open no window or browser; the voice still works")
	cmd.Flags().BoolVar(&f.demo, "demo", false, "use a scripted demo agent")
}

func (a *app) faceCommand() *cobra.Command {
	var flags faceFlags
	var name string
	var underUp bool
	cmd := &cobra.Command{
		Use:   "wireface",
		Short: "Give your coding agents a face and a voice",
		Long: "Runs one face. Faces with the same --room share one microphone and one conversation.\n" +
			"A new face named after an agent (claude, codex, opencode) uses that agent.",
		Example: "  wireface --face claude --room team --listen\n  wireface --face codex --room team",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("face") {
				name = defaultAgent()
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			if underUp {
				go func() {
					_, _ = io.Copy(io.Discard, os.Stdin) // until "up" ends, however it ends
					stop()
				}()
			}
			return a.runFace(ctx, name, flags, underUp)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&name, "face", "", "the face's `name` (default: the first installed agent)")
	cmd.Flags().BoolVar(&underUp, "under-up", false, "")
	cmd.Flags().Lookup("under-up").Hidden = true
	return cmd
}

// runFace runs a face, and beside it the wait to host its room.
func (a *app) runFace(ctx context.Context, name string, flags faceFlags, underUp bool) error {
	id, err := checkNames(name, a.room)
	if err != nil {
		return err
	}
	lock, err := a.data.LockFace(id)
	if err != nil {
		return err
	}
	defer lock.Close()
	profile, start, err := a.loadFace(id, name, flags.demo)
	if err != nil {
		return err
	}
	roomID := data.PrivateRoom(id)
	if name := cmp.Or(a.room, profile.Room.Name); name != "" {
		if roomID, err = data.RoomID(name); err != nil {
			return err
		}
	}
	dir := a.data.Room(roomID)
	seat, err := bus.Join(dir)
	if err != nil {
		return fmt.Errorf("cannot join the room: %w", err)
	}
	defer func() { _ = seat.Leave() }() // exiting frees it too

	logFile := &lumberjack.Logger{Filename: a.data.Log(id), MaxSize: 5, MaxBackups: 2}
	defer logFile.Close()
	log := slog.New(slog.NewJSONHandler(logFile, nil))
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed terminal pipe must not end the agent's work

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return room.Host(ctx, room.Config{Name: roomID, Dir: dir, Face: id, Voice: voiceProgram(), Progress: os.Stderr, Log: log})
	})
	group.Go(func() error {
		return face.Run(ctx, face.Config{
			ID: id, Data: a.data, Profile: profile, Room: dir, Listen: flags.listen,
			Start: start, Env: a.agentEnv(), Tell: tell, Log: log,
			Joined: func() {
				if underUp {
					fmt.Println("joined")
				} else {
					attend(ctx, dir, seat.First, seat.First && !flags.headless)
				}
			},
		})
	})
	return group.Wait()
}

// attend shows the conversation in the terminal until ctx ends, and opens the panel if asked to.
func attend(ctx context.Context, dir string, fromStart, withPanel bool) {
	c, err := dial(ctx, dir)
	if err == nil {
		defer c.Close()
		if withPanel {
			go func() {
				if err := c.openPanel(ctx); err != nil && ctx.Err() == nil {
					tell(err.Error())
				}
			}()
		}
		after := c.roster.Since
		if !fromStart {
			after = c.roster.Seq
			tell(fmt.Sprintf("in the room %s, which has %d faces", c.roster.Room, len(c.roster.Members)))
		}
		err = c.watch(ctx, after, printer{w: os.Stdout})
	}
	if err != nil && ctx.Err() == nil {
		tell("the conversation is not shown here: " + err.Error())
	}
}
