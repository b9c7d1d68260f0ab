package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime"

	"github.com/gen2brain/beeep"

	"wireface/bus/user"
)

// attend shows the conversation in the terminal until ctx ends, and opens the panel if asked to.
func attend(ctx context.Context, dir string, fromStart, withPanel bool) {
	c, err := user.Dial(ctx, dir)
	if err == nil {
		defer c.Close()
		if withPanel {
			go func() {
				if err := openPanel(ctx, c); err != nil && ctx.Err() == nil {
					tell(err.Error())
				}
			}()
		}
		after := c.Roster.Since
		if !fromStart {
			after = c.Roster.Seq
			tell(fmt.Sprintf("in the room %s, which has %d faces", c.Roster.Room, len(c.Roster.Members)))
		}
		err = c.Watch(ctx, after, printer{w: os.Stdout}.event)
	}
	if err != nil && ctx.Err() == nil {
		tell("the conversation is not shown here: " + err.Error())
	}
}

// notify raises a desktop notification for a request. It leaves the command out, since a locked
// screen shows notifications too.
func notify(name string, log *slog.Logger) {
	if runtime.GOOS == "linux" && os.Getenv("DBUS_SESSION_BUS_ADDRESS")+os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return // with no desktop, the library would start a message bus
	}
	if err := beeep.Notify(name+" is asking you", "Answer aloud, in the panel or with wireface permissions.", ""); err != nil {
		log.Info("no desktop notification", "error", err)
	}
}
