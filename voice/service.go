// Package voice is a room's voice service: it holds the microphone, the speaker and the speech
// models, and talks to the room in the messages of bus/msg. It decides nothing about meaning.
//
// Each stage has a package below this one: devices, echo, listening, speaking and models.
package voice

import (
	"context"
	"io"
	"log/slog"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/data"
	"wireface/voice/echo"
	"wireface/voice/models"
)

// service is what the ears and the mouth share.
type service struct {
	*status
	room     string
	log      *slog.Logger
	store    *models.Store
	leases   data.Leases
	floor    *data.SpeakerLease
	playback *echo.Playback
}

// Serve is the voice of the room whose folder is dir, until ctx ends or the room closes. Downloads
// are shown on progress. It does not wait for the devices to close: the process is to end with it.
func Serve(ctx context.Context, dir, room string, progress io.Writer, log *slog.Logger) error {
	folder, err := data.Models()
	if err != nil {
		return err
	}
	leases, err := data.OpenLeases()
	if err != nil {
		return err
	}
	client, err := bus.Connect(dir, bus.Voice)
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, client.Close)

	s := &service{
		// What is lost while the room has no host is made up for on Connected.
		status: newStatus(func(m any) { _ = client.Send(bus.Room, m) }, log),
		room:   room, log: log, store: models.Open(folder, progress),
		leases: leases, floor: leases.Speaker(), playback: &echo.Playback{},
	}
	ears, mouth := &ears{service: s}, newMouth(s, dir)
	for d := range client.Inbox() {
		switch m := d.Msg.(type) {
		case bus.Connected:
			s.announce()
		case bus.Disconnected:
			mouth.hush(ctx)
		case msg.Cast:
			ears.cast(ctx, m)
			mouth.cast(ctx, m.Faces)
		case msg.Prepare:
			mouth.prepare(m.Line)
		case msg.Speak:
			mouth.speak(ctx, m.Line)
		case msg.Hush:
			mouth.hush(ctx)
		case msg.Duck:
			mouth.player.Duck()
		}
	}
	return nil
}
