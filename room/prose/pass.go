package prose

import (
	"strings"
	"unicode"
)

const pass = "pass"

// IsPass reports whether a reply is only the word PASS, in any case, markup or punctuation.
func IsPass(reply string) bool {
	const stride = 64 // most replies give themselves away at once
	var s Splitter
	for ; reply != "" && !s.speech().pass.ruledOut; reply = reply[min(stride, len(reply)):] {
		s.Write(reply[:min(stride, len(reply))])
	}
	s.finish()
	return s.speech().pass.whole()
}

// EndsInPass reports whether a comment is a pass, or its last sentence or line is only PASS. The
// last line of a code block does not count, nor does the "pass." that ends a wrapped sentence.
func EndsInPass(comment string) bool {
	sentences := Sentences(comment)
	if len(sentences) == 0 {
		return IsPass(comment)
	}
	last := sentences[len(sentences)-1]
	comment = strings.TrimSpace(comment)
	line := comment[strings.LastIndexByte(comment, '\n')+1:]
	// Two messages of one reply may be joined with no space: "Let me check.PASS".
	return IsPass(last) || strings.HasSuffix(last, ".PASS") || strings.HasSuffix(last, pass) && IsPass(line)
}

// passWatch follows the letters and digits of a reply for as long as they could spell a pass.
type passWatch struct {
	matched  int
	ruledOut bool
}

func (p *passWatch) see(r rune) {
	switch {
	case p.ruledOut || !alphanumeric(r):
	case p.matched < len(pass) && unicode.ToLower(r) == rune(pass[p.matched]):
		p.matched++
	default:
		p.ruledOut = true
	}
}

func (p *passWatch) whole() bool { return !p.ruledOut && p.matched == len(pass) }

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
