package prose

import (
	"unicode"
	"unicode/utf8"
)

// escape is how far the scrubber is into a terminal code, as ECMA-48 defines them.
type escape int

const (
	outside       escape = iota
	introduced           // after ESC
	controlSeq           // after ESC [, until a final byte
	controlString        // after ESC ] and the like, until BEL or ESC \
)

// scrubber decodes UTF-8 across chunks and drops terminal codes and invisible characters. All
// white space becomes ' ', '\t' or '\n'.
type scrubber struct {
	partial string
	escape  escape
	afterCR bool
}

func (s *scrubber) write(chunk string, put func(rune)) {
	text := s.partial + chunk
	for text != "" && utf8.FullRuneInString(text) {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		crlf := s.afterCR && r == '\n'
		s.afterCR = r == '\r'
		switch {
		case crlf:
		case r == '\n', r == '\r':
			s.escape = outside // a broken code costs one line at most
			put('\n')
		case s.escaped(r):
		case r == '\t':
			put(r)
		case unicode.IsSpace(r):
			put(' ')
		case unicode.IsGraphic(r) && r != utf8.RuneError:
			put(r)
		}
	}
	s.partial = text
}

// escaped reports whether r is part of a terminal code.
func (s *scrubber) escaped(r rune) bool {
	switch {
	case r == '\x1b':
		s.escape = introduced
	case r == '\u009b', s.escape == introduced && r == '[':
		s.escape = controlSeq
	case s.escape == outside:
		return false
	case s.escape == introduced && (r == ']' || r == 'P' || r == '_' || r == '^'):
		s.escape = controlString
	case s.escape == introduced && r >= '0', s.escape == controlSeq && r >= '@', r == '\a':
		s.escape = outside
	}
	return true
}
