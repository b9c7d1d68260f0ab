package child

import "unicode/utf8"

// Mark stands where the middle of a string was left out.
const Mark = " [cut: too long] "

const (
	// keepEnds is how much of each end of a long string is kept, at least.
	keepEnds = 64 << 10
	// levels is how many levels of nesting have a budget of their own. Deeper ones share the last.
	levels = 4
)

// shortener makes a JSON value of any size fit in MaxLine as it streams past. A long string loses
// its middle. An object or array that is still too large is emptied, and each level may take half
// as much as the one around it. So the outer members, such as a message's type and id, survive
// wherever they stand.
type shortener struct {
	out    []byte
	depth  int
	starts [levels + 1]int // where in out the open container at each depth begins
	hollow int             // the depth of the container that is being emptied, or 0

	inString bool
	escape   int // bytes left of an escape sequence; -1 just after its backslash
	head     int // where the open string's kept head ends, or 0 while that is not known
	piece    int // where its latest piece of keepEnds bytes begins
}

func (s *shortener) write(b []byte) {
	for _, c := range b {
		if s.inString && s.hollow == 0 && len(s.out)-s.piece >= keepEnds && s.escape == 0 && utf8.RuneStart(c) {
			s.endPiece()
		}
		if s.hollow == 0 {
			s.out = append(s.out, c)
		}
		if s.inString {
			s.stringByte(c)
		} else {
			s.structureByte(c)
		}
		if level := min(s.depth, levels); s.hollow == 0 && len(s.out)-s.starts[level] > MaxLine>>max(level-1, 0) {
			s.out, s.hollow = s.out[:s.starts[level]+1], level
		}
	}
}

// endPiece keeps the string's first piece and its latest, and drops what lies between them.
func (s *shortener) endPiece() {
	switch {
	case s.head == 0:
		s.head = len(s.out)
	case s.piece > s.head:
		s.out = append(s.out[:s.head+copy(s.out[s.head:], Mark)], s.out[s.piece:]...)
	}
	s.piece = len(s.out)
}

func (s *shortener) stringByte(c byte) {
	switch {
	case s.escape < 0 && c == 'u':
		s.escape = 4
	case s.escape != 0:
		s.escape = max(s.escape-1, 0)
	case c == '\\':
		s.escape = -1
	case c == '"':
		s.inString = false
	}
}

func (s *shortener) structureByte(c byte) {
	switch c {
	case '"':
		s.inString, s.head, s.piece = true, 0, len(s.out)
	case '{', '[':
		if s.depth++; s.depth <= levels && s.hollow == 0 {
			s.starts[s.depth] = len(s.out) - 1
		}
	case '}', ']':
		if s.hollow != 0 && s.depth == s.hollow {
			s.out, s.hollow = append(s.out, c), 0
		}
		s.depth = max(s.depth-1, 0)
	}
}
