// Package room hosts a room. It takes the host's lock, runs the bus, the panel and the voice service,
// keeps the roster and the transcript, and carries out what room/round and room/consent decide.
package room

import (
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"strings"
	"time"

	"wireface/bus"
	"wireface/room/panel"
	"wireface/room/round"
)

// Config says which room to host.
type Config struct {
	// Name and Dir are the room's id and folder.
	Name, Dir string
	// Face is the id of the face in this process.
	Face string
	// Voice is the path of the voice service's program.
	Voice string
	// Progress shows the download of the speech models.
	Progress io.Writer
	// Tell shows the user what cannot go through the transcript.
	Tell func(text string)
	Log  *slog.Logger
}

// retryEvery is how long a face that could not host leaves the lock to the others.
const retryEvery = 2 * time.Second

// Host hosts the room whenever no other face does, until ctx ends. It outlasts any trouble, such as a
// full disk, since the face's own work must go on. The caller holds a seat in the room.
func Host(ctx context.Context, cfg Config) {
	told := ""
	for ctx.Err() == nil {
		err := takeTurn(ctx, cfg)
		if err == nil || ctx.Err() != nil {
			continue
		}
		if text := "cannot host the room: " + err.Error(); text != told {
			cfg.Tell(text)
			told = text
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryEvery):
		}
	}
}

// takeTurn waits for the host's lock, and hosts for as long as it can.
func takeTurn(ctx context.Context, cfg Config) error {
	lock := bus.HostLock(cfg.Dir)
	locked := make(chan error)
	go func() {
		select {
		case locked <- lock.Lock():
		case <-ctx.Done():
			_ = lock.Unlock() // the wait cannot be cut short, so hand the lock straight on
		}
	}()
	select {
	case <-ctx.Done():
		return nil
	case err := <-locked:
		if err != nil {
			return err
		}
	}
	defer lock.Close()
	return host(ctx, cfg)
}

func host(ctx context.Context, cfg Config) (err error) {
	r := &room{cfg: cfg, answered: map[string]time.Time{}, rules: round.New(strings.ToLower(rand.Text()[:6]))}
	if r.server, err = bus.Serve(cfg.Dir, cfg.Log); err != nil {
		return err
	}
	defer r.server.Close()
	if r.client, err = bus.Connect(cfg.Dir, bus.Room); err != nil {
		return err
	}
	defer r.client.Close()
	if r.transcript, err = r.client.Transcript(ctx); err != nil {
		return err
	}
	r.server.Open()
	if r.panel, err = panel.Start(cfg.Dir, cfg.Log); err != nil {
		return err
	}
	defer r.panel.Close()
	defer r.stopVoice()

	cfg.Log.Info("hosting", "room", cfg.Name)
	if err := r.takeOver(ctx); err != nil {
		return err
	}
	if r.serve(ctx); ctx.Err() != nil {
		r.stepDown()
	}
	return nil
}
