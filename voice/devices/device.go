// Package devices opens the system's default microphone and speaker, and notices when they go.
package devices

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"
)

const (
	checkEvery = time.Second
	// A device that moves no sound for this many checks in a row is gone.
	missedChecks = 3
	sampleSize   = 4
)

// ErrChanged means that another device has become the default, and should be opened at once.
var ErrChanged = errors.New("the default device has changed")

// backends leaves out the null device, which would always open.
var backends = map[string][]malgo.Backend{
	"windows": {malgo.BackendWasapi, malgo.BackendDsound, malgo.BackendWinmm},
	"darwin":  {malgo.BackendCoreaudio},
	"linux":   {malgo.BackendPulseaudio, malgo.BackendAlsa},
}

// device is the default device of one kind, opened with malgo.
type device struct {
	kind    malgo.DeviceType
	context *malgo.AllocatedContext
	id      malgo.DeviceID
	stream  *malgo.Device
	// moved says that sound has been moved since the last check.
	moved atomic.Bool
}

// open opens a device for mono samples. Once started, it calls move with each block to take or fill.
func open(kind malgo.DeviceType, rate int, move func([]float32)) (_ *device, err error) {
	d := &device{kind: kind}
	if d.context, err = malgo.InitContext(backends[runtime.GOOS], malgo.ContextConfig{}, nil); err != nil {
		return nil, fmt.Errorf("no sound system: %w", err)
	}
	config := malgo.DefaultDeviceConfig(kind)
	config.SampleRate, config.PeriodSizeInMilliseconds = uint32(rate), 20
	config.Capture.Format, config.Capture.Channels = malgo.FormatF32, 1
	config.Playback.Format, config.Playback.Channels = malgo.FormatF32, 1
	config.Resampling.Linear.LpfOrder = 4
	if d.id, err = d.current(); err == nil {
		d.stream, err = malgo.InitDevice(d.context.Context, config, malgo.DeviceCallbacks{Data: func(out, in []byte, _ uint32) {
			d.moved.Store(true)
			if kind == malgo.Capture {
				out = in
			}
			move(floats(out))
		}})
	}
	if err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// current returns the id of the default device. PulseAudio offers stand-ins where there is none: a
// dummy for the speaker, and the speaker's own sound for the microphone.
func (d *device) current() (malgo.DeviceID, error) {
	id, err := d.defaultOf(d.kind)
	name := string(bytes.TrimRight(id[:], "\x00"))
	standIn := name == "auto_null"
	if err == nil && d.kind == malgo.Capture {
		speaker, _ := d.defaultOf(malgo.Playback) // without one, there is no such sound
		standIn = name == string(bytes.TrimRight(speaker[:], "\x00"))+".monitor"
	}
	if standIn {
		err = errNone
	}
	return id, err
}

var errNone = errors.New("none is connected")

func (d *device) defaultOf(kind malgo.DeviceType) (id malgo.DeviceID, err error) {
	all, err := d.context.Devices(kind)
	if err == nil && len(all) == 0 {
		err = errNone
	}
	for _, info := range all {
		if info.IsDefault != 0 {
			return info.ID, nil
		}
	}
	return id, err
}

// watch returns when ctx ends, or with the reason why the device can no longer be used.
func (d *device) watch(ctx context.Context) error {
	for tick, missed := time.Tick(checkEvery), 0; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
		}
		if d.moved.Swap(false) {
			missed = 0
		} else if missed++; missed == missedChecks {
			return errors.New("it has stopped")
		} else {
			continue // a sound system that is stuck would not answer
		}
		if id, err := d.current(); err != nil {
			return err
		} else if id != d.id {
			return ErrChanged
		}
	}
}

func (d *device) closeStream() {
	if d.stream != nil {
		_ = d.stream.Stop() // only this wakes a stream whose server has gone
		d.stream.Uninit()
		d.stream = nil
	}
}

// close does not wait for ever on a sound system that is stuck.
func (d *device) close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		d.closeStream()
		_ = d.context.Uninit() // nothing more can be done for it
		d.context.Free()
	}()
	select {
	case <-closed:
	case <-time.After(missedChecks * checkEvery):
	}
}

func floats(b []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/sampleSize)
}
