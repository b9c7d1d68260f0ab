package face

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"wireface/bus/msg"
)

// Limits in bytes.
const (
	maxHead = msg.MaxReply * 3 / 4
	maxTail = msg.MaxReply/4 - 100 // leaves room for the mark
	maxLine = 2000                 // a reason, an action or a tool's detail
	maxName = 200
)

// reply collects a reply of any size in bounded memory: its start as it streams, and its end.
type reply struct {
	head []byte
	tail []byte
	over int // bytes that came after the head was full
}

func (r *reply) write(text string) {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if r.over == 0 {
		fits := prefix(text, maxHead-len(r.head))
		r.head, text = append(r.head, fits...), text[len(fits):]
	}
	r.over += len(text)
	r.tail = append(r.tail, text[max(0, len(text)-maxTail):]...)
	if len(r.tail) > 2*maxTail {
		r.tail = append(r.tail[:0], r.tail[len(r.tail)-maxTail:]...)
	}
}

func (r *reply) String() string {
	if r.over <= maxTail {
		return string(r.head) + string(r.tail)
	}
	tail := strings.ToValidUTF8(string(r.tail[len(r.tail)-maxTail:]), "")
	return fmt.Sprintf("%s\n\n(%d bytes of this reply are left out here.)\n\n%s", r.head, r.over-len(tail), tail)
}

// prefix returns as many whole characters of text as fit in limit bytes.
func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// shorten cuts text to about limit bytes, and says so if it did.
func shorten(text string, limit int) string {
	if short := prefix(text, limit); len(short) < len(text) {
		return fmt.Sprintf("%s… (%d more bytes)", short, len(text)-len(short))
	}
	return text
}
