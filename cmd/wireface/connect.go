package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wireface/bus"
	"wireface/bus/user"
	"wireface/data"
)

// connect finds the room that a command means: the one named, the only one, or the one with this face.
func (a *app) connect(ctx context.Context, face string) (*user.Conn, error) {
	rooms, err := a.runningRooms()
	if err != nil {
		return nil, err
	}
	if len(rooms) > 1 && face == "" {
		return nil, fmt.Errorf("%d rooms are running (%s): choose one with --room", len(rooms), strings.Join(rooms, ", "))
	}
	for _, id := range rooms {
		c, err := user.Dial(ctx, a.data.Room(id))
		if err != nil {
			return nil, err
		}
		if _, here := c.Member(face); here || face == "" {
			c.Hostless = func() { tell(bus.ErrNoAnswer.Error()) }
			return c, nil
		}
		c.Close()
	}
	return nil, fmt.Errorf(`no face named %.40q is in %s: "wireface roster" lists the faces`, face, strings.Join(rooms, " or "))
}

// runningRooms returns the running rooms that --room leaves open: at least one.
func (a *app) runningRooms() ([]string, error) {
	rooms := slices.DeleteFunc(a.data.Rooms(), func(id string) bool { return !bus.Running(a.data.Room(id)) })
	if a.room == "" {
		if len(rooms) == 0 {
			return nil, errors.New(`no room is running: start one with "wireface up"`)
		}
		return rooms, nil
	}
	if id := strings.ToLower(a.room); slices.Contains(rooms, id) {
		return []string{id}, nil
	}
	if _, err := data.RoomID(a.room); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf(`the room %q is not running: start it with "wireface up --room %s"`, a.room, a.room)
}

// action is the body of a command that works on a room.
type action func(ctx context.Context, c *user.Conn, args []string) error

// inRoom runs an action in the room that the command means. face, if not nil, gives the face that the
// command is about.
func (a *app) inRoom(face func(args []string) string, do action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		about := ""
		if face != nil {
			about = face(args)
		}
		c, err := a.connect(cmd.Context(), about)
		if err != nil {
			return err
		}
		defer c.Close()
		return do(cmd.Context(), c, args)
	}
}

func firstArgument(args []string) string { return args[0] }
