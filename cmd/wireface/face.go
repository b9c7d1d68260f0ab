package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
	"gopkg.in/natefinch/lumberjack.v2"

	"wireface/agents/demo"
	"wireface/bus"
	"wireface/data"
	"wireface/face"
	"wireface/room"
)

// launch says how to run a face. It comes from the flags or, for a face that "up" or the MCP server
// starts, as JSON on standard input.
type launch struct {
	Name, Room             string
	Listen, Headless, Demo bool
	// Parent and Profile are set for an agent's child, which leaves nothing in the data folder.
	Parent  string
	Profile *data.Profile
	// managed is true if another process of ours started this one, and shows the conversation.
	managed bool
}

func (l *launch) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&l.Listen, "listen", false, "open the room's microphone")
	cmd.Flags().BoolVar(&l.Headless, "headless", false, "open no window or browser; the voice still works")
	cmd.Flags().BoolVar(&l.Demo, "demo", false, "use a scripted demo agent")
}

func (a *app) faceCommand() *cobra.Command {
	var l launch
	cmd := &cobra.Command{
		Use:   "wireface",
		Short: "Give your coding agents a face and a voice",
		Long: "Runs one face. Faces with the same --room share one microphone and one conversation.\n" +
			"A new face named after an agent (claude, codex, opencode, copilot, pi, omp) uses that agent.",
		Example: "  wireface --face claude --room team --listen\n  wireface --face codex --room team",
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			if l.managed {
				if err := json.NewDecoder(os.Stdin).Decode(&l); err != nil {
					return err
				}
				go func() {
					_, _ = io.Copy(io.Discard, os.Stdin) // until the other process ends, however it ends
					stop()
				}()
				return a.runFace(ctx, l)
			}
			if err := a.requireUser(); err != nil {
				return err
			}
			if l.Room = a.room; !cmd.Flags().Changed("face") {
				l.Name = defaultAgent()
			}
			return a.runFace(ctx, l)
		},
	}
	l.addFlags(cmd)
	cmd.Flags().StringVar(&l.Name, "face", "", "the face's `name` (default: the first installed agent)")
	cmd.Flags().BoolVar(&l.managed, "managed", false, "")
	cmd.Flags().Lookup("managed").Hidden = true
	return cmd
}

// runFace prepares a face's settings, and runs it.
func (a *app) runFace(ctx context.Context, l launch) error {
	room := l.Room
	if l.managed {
		room = "" // it has been checked, or is the private room of the face's parent
	}
	id, err := checkNames(l.Name, room)
	if err != nil {
		return err
	}
	lock, err := a.data.LockFace(id)
	if err != nil {
		return err
	}
	if l.Profile != nil {
		defer os.RemoveAll(a.data.Face(id))
	}
	defer lock.Close()
	cfg := face.Config{
		ID: id, Data: a.data, Listen: l.Listen, Parent: l.Parent, Transient: l.Demo || l.Profile != nil,
		Provider: providers(id), Env: a.agentEnv(id), Tell: tell,
	}
	if l.Profile != nil {
		cfg.Profile = *l.Profile
	} else if cfg.Profile, err = a.data.LoadProfile(id, newProfile(l.Name)); err != nil {
		return err
	}
	if l.Demo {
		cfg.Profile.Backend = data.Backend{Type: demo.Name, AutoStart: true}
	}
	if cfg.Leases, err = data.OpenLeases(); err != nil {
		return err
	}
	cfg.Asked = func() { notify(cfg.Profile.Name, cfg.Log) }
	logFile := &lumberjack.Logger{Filename: a.data.Log(id), MaxSize: 5, MaxBackups: 2}
	defer logFile.Close()
	cfg.Log = slog.New(slog.NewJSONHandler(logFile, nil))
	return a.sit(ctx, l, cfg)
}

// sit runs a face in its room, and beside it the wait to host that room.
func (a *app) sit(ctx context.Context, l launch, cfg face.Config) error {
	roomID := strings.ToLower(cmp.Or(l.Room, cfg.Profile.Room.Name, data.PrivateRoom(cfg.ID)))
	cfg.Room = a.data.Room(roomID)
	seat, err := bus.Join(cfg.Room)
	if err != nil {
		return fmt.Errorf("cannot join the room: %w", err)
	}
	defer func() { _ = seat.Leave() }()                     // exiting frees it too
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed terminal pipe must not end the agent's work

	var hosting sync.WaitGroup
	defer hosting.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	hosting.Go(func() {
		room.Host(ctx, room.Config{Name: roomID, Dir: cfg.Room, Face: cfg.ID, Voice: voiceProgram(), Progress: os.Stderr, Tell: tell, Log: cfg.Log})
	})
	cfg.Joined = func() {
		if l.managed {
			fmt.Println("joined")
		} else {
			attend(ctx, cfg.Room, seat.First, seat.First && !l.Headless)
		}
	}
	return face.Run(ctx, cfg)
}
