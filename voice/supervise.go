package voice

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wireface/bus/msg"
	"wireface/voice/devices"
	"wireface/voice/models"
)

const (
	// A missing device is looked for, and models that could not be had are tried, this often.
	retryDevice, retryModels = 2 * time.Second, 30 * time.Second
)

// worker runs one function at a time in the background, each after the one before has returned.
type worker struct {
	cancel context.CancelFunc
	done   chan struct{}
}

// replace ends what the worker is running, and starts run in its place.
func (w *worker) replace(ctx context.Context, run func(context.Context)) {
	w.stop()
	previous, done := w.done, make(chan struct{})
	ctx, w.cancel = context.WithCancel(ctx)
	w.done = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		run(ctx)
	}()
}

func (w *worker) stop() {
	if w.cancel != nil {
		w.cancel()
	}
}

// modelError is a failure that is not the device's.
type modelError struct{ error }

func (e modelError) Unwrap() error { return e.error }

func (e modelError) note() string {
	return fmt.Sprintf("The speech models are not ready (%v): check the connection, and run \"wireface setup\".", e.error)
}

// keep runs a part again and again until ctx ends. It gives the cause of a failure once, and says
// nothing more until the part has worked.
func (s *service) keep(ctx context.Context, set part, deviceNote string, run func(set part) error) {
	for last := ""; ctx.Err() == nil; {
		err := run(func(ctx context.Context, state msg.Part, note string) {
			if state == msg.Ready {
				last = ""
			}
			if last == "" {
				set(ctx, state, note)
			}
		})
		if err == nil || errors.Is(err, devices.ErrChanged) {
			continue
		}
		kind, note, wait := "device", fmt.Sprintf(deviceNote, err), retryDevice
		if failed, ok := errors.AsType[modelError](err); ok {
			kind, note, wait = "models", failed.note(), retryModels
		}
		if kind != last {
			set(ctx, msg.Unavailable, note)
		}
		last = kind
		sleep(ctx, wait)
	}
}

// fetch makes models whole, and calls downloading if that takes a download.
func (s *service) fetch(ctx context.Context, downloading func(), wanted ...models.Model) error {
	for _, m := range wanted {
		err := s.store.Fetch(ctx, m, func(done int64) {
			if done < m.Size() {
				downloading()
			}
			s.downloaded(ctx, m.Name, done, m.Size())
		})
		if err != nil {
			return modelError{err}
		}
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
