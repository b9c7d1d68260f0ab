package child

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"

	"github.com/tidwall/gjson"
)

// MaxLine is the longest line that is passed on whole.
const MaxLine = 4 << 20

// Line is one JSON object from a stream.
type Line struct {
	gjson.Result
	// Cut tells that the line was longer than MaxLine, so that parts of it may be missing.
	Cut bool
}

// Lines yields the JSON objects of a stream that has one on each line, and skips all other lines.
// It takes bounded memory, whatever the stream holds: see shortener.
func Lines(r io.Reader) iter.Seq[Line] { return LinesAfter("", r) }

// LinesAfter is Lines for a stream that puts a prefix before each object, as server-sent events do.
func LinesAfter(prefix string, r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		br := bufio.NewReaderSize(r, 64<<10)
		for {
			text, cut, err := readLine(br)
			text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte(prefix)))
			// Unlike gjson.Valid, json.Valid limits nesting, and so its stack.
			if bytes.HasPrefix(text, []byte("{")) && json.Valid(text) && !yield(Line{gjson.ParseBytes(text), cut}) {
				return
			}
			if err != nil {
				return
			}
		}
	}
}

func readLine(br *bufio.Reader) (line []byte, cut bool, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull) && len(line) <= MaxLine; {
		var piece []byte
		piece, err = br.ReadSlice('\n')
		line = append(line, piece...)
	}
	if len(line) <= MaxLine {
		return line, false, err
	}
	var s shortener
	s.write(line)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = br.ReadSlice('\n')
		s.write(line)
	}
	return s.out, true, err
}
