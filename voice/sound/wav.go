package sound

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The format tags of a WAV file.
const (
	integerTag    = 1
	floatTag      = 3
	aLawTag       = 6
	muLawTag      = 7
	extensibleTag = 0xfffe
)

const (
	lowestRate, highestRate = 4000, 768000
	mostChannels            = 64
	// A recorder that cannot seek back gives the length of its data as zero, or as about the
	// largest number that fits.
	streamedLength = 0x7fff0000
)

var le = binary.LittleEndian

type format struct {
	channels, rate, width int
	decode                func([]byte) float32
}

// ReadWAV returns the sound of a WAV file, mixed down to one channel at the given rate.
func ReadWAV(file io.Reader, rate int) ([]float32, error) {
	r := bufio.NewReader(file)
	header := make([]byte, 12)
	if _, err := io.ReadFull(r, header); err != nil && !ended(err) {
		return nil, err
	}
	if kind := string(header[:4]); kind != "RIFF" && kind != "RF64" || string(header[8:]) != "WAVE" {
		return nil, errors.New("not a WAV file")
	}
	for f := (format{}); ; {
		if _, err := io.ReadFull(r, header[:8]); ended(err) {
			return nil, errors.New("the WAV file ends before its sound begins")
		} else if err != nil {
			return nil, err
		}
		length := int64(le.Uint32(header[4:]))
		chunk := io.LimitReader(r, length+length%2)
		switch string(header[:4]) {
		case "fmt ":
			fields, err := io.ReadAll(io.LimitReader(chunk, 40))
			if err == nil {
				f, err = parseFormat(fields)
			}
			if err != nil {
				return nil, err
			}
		case "data":
			if f.decode == nil {
				return nil, errors.New("the WAV file does not give its format")
			}
			if length == 0 || length >= streamedLength {
				return f.read(r, rate)
			}
			return f.read(io.LimitReader(r, length), rate)
		}
		if _, err := io.Copy(io.Discard, chunk); err != nil {
			return nil, err
		}
	}
}

func ended(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func parseFormat(b []byte) (format, error) {
	if len(b) < 16 {
		return format{}, errors.New("the WAV file's format is cut short")
	}
	tag, bits := le.Uint16(b), int(le.Uint16(b[14:]))
	if tag == extensibleTag && len(b) >= 26 {
		tag = le.Uint16(b[24:])
	}
	f := format{channels: int(le.Uint16(b[2:])), rate: int(le.Uint32(b[4:])), width: (bits + 7) / 8}
	switch f.decode = decoder(tag, f.width); {
	case f.decode == nil:
		return f, fmt.Errorf("the WAV file's encoding (format %d, %d bits) is not supported: convert it to PCM", tag, bits)
	case f.channels < 1 || f.channels > mostChannels:
		return f, fmt.Errorf("the WAV file has %d channels: 1 to %d are supported", f.channels, mostChannels)
	case f.rate < lowestRate || f.rate > highestRate:
		return f, fmt.Errorf("the WAV file has %d samples a second: %d to %d are supported", f.rate, lowestRate, highestRate)
	}
	return f, nil
}

// read decodes whole frames until r ends.
func (f format) read(r io.Reader, rate int) ([]float32, error) {
	const block = 4096
	frame := f.channels * f.width
	raw, mono := make([]byte, block*frame), make([]float32, block)
	for out := (resampler{from: f.rate, to: rate}); ; {
		n, err := io.ReadFull(r, raw)
		clear(mono)
		for at := 0; at < n-n%frame; at += f.width {
			mono[at/frame] += f.decode(raw[at:]) / float32(f.channels)
		}
		out.add(mono[:n/frame])
		if ended(err) {
			return out.finish(), nil
		} else if err != nil {
			return nil, err
		}
	}
}

// WriteWAV writes samples as a mono WAV file of 16 bits.
func WriteWAV(w io.Writer, samples []float32, rate int) error {
	length := uint32(2 * len(samples))
	b := append(le.AppendUint32([]byte("RIFF"), 36+length), "WAVEfmt "...)
	for _, field := range []uint32{16, integerTag | 1<<16, uint32(rate), uint32(2 * rate), 2 | 16<<16} {
		b = le.AppendUint32(b, field)
	}
	b = le.AppendUint32(append(b, "data"...), length)
	for _, s := range samples {
		b = le.AppendUint16(b, uint16(int16(max(-1, min(1, s))*math.MaxInt16)))
	}
	_, err := w.Write(b)
	return err
}
