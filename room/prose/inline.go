package prose

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"
)

// maxRun is the most bytes that are gathered as one word or one tag: enough for a long URL.
const maxRun = 2048

var (
	// htmlTag matches the start of a comment or of a common element. Anything else in angle
	// brackets, such as List<String> or <name>, is text.
	htmlTag = regexp.MustCompile(`^<(?:!|/?(?i:a|abbr|b|big|blockquote|body|br|button|center|code|dd|del|details|div|dl|dt|em|font|h[1-6]|head|hr|html|i|iframe|img|ins|kbd|li|mark|ol|p|pre|s|script|small|span|strong|style|sub|summary|sup|svg|table|tbody|td|th|thead|tr|tt|u|ul)[ />])`)
	// breakingTag matches the elements that part words.
	breakingTag = regexp.MustCompile(`^</?(?i:br|div|h\d|hr|li|p|summary|t[dhr])\b`)
)

// inline gathers words, without the marks of code spans, links, tables and HTML.
type inline struct {
	speech speech
	word   []byte
	// word[codeStart:codeEnd] is the part of the word that was in code spans.
	codeStart, codeEnd int
	// spanWords counts the words that have ended since the current code span opened.
	spanWords int
	// ticks counts the backticks just read, and span those that opened the current code span.
	ticks, span int
	// tag holds what may be an HTML tag, from its '<'.
	tag []byte
	// target is the depth of parentheses in a link's destination.
	target int
	last   rune
}

func (in *inline) put(r rune) {
	if r != '`' {
		in.endTicks()
	}
	switch {
	case in.target > 0:
		in.skipTarget(r)
	case len(in.tag) > 0:
		in.extendTag(r)
	case r == '`':
		in.ticks++
	case in.span > 0:
		in.text(r)
	case r == '<':
		in.tag = append(in.tag, '<')
	case r == '(' && in.last == ']':
		in.target = 1
	case r == '|':
		in.endWord()
		in.speech.pause()
	default:
		in.text(r)
	}
	in.last = r
}

func (in *inline) endTicks() {
	switch in.span {
	case 0:
		in.span, in.spanWords = in.ticks, 0
	case in.ticks:
		in.span = 0
	}
	in.ticks = 0
}

func (in *inline) skipTarget(r rune) {
	switch r {
	case '(':
		in.target++
	case ')':
		in.target--
	}
}

func (in *inline) extendTag(r rune) {
	in.tag = utf8.AppendRune(in.tag, r)
	named := (r == ' ' || r == '>') && !bytes.ContainsRune(in.tag[:len(in.tag)-1], ' ')
	switch {
	case len(in.tag) > maxRun, named && !htmlTag.Match(in.tag), r == '.' && !bytes.ContainsAny(in.tag, "=!"):
		in.abandonTag()
	case r == '>':
		if breakingTag.Match(in.tag) {
			in.endWord()
		}
		in.tag = in.tag[:0]
	}
}

// abandonTag takes what looked like a tag as text.
func (in *inline) abandonTag() {
	for _, r := range string(in.tag) {
		in.text(r)
	}
	in.tag = in.tag[:0]
}

func (in *inline) text(r rune) {
	switch r {
	case ' ', '\t':
		in.endWord()
		return
	case '—':
		in.endWord()
		in.speech.pause()
		return
	}
	if in.codeEnd == 0 {
		in.codeStart = len(in.word)
	}
	if in.word = utf8.AppendRune(in.word, r); in.span > 0 {
		in.codeEnd = len(in.word)
	}
	if len(in.word) >= maxRun || strings.ContainsRune(wideStops, r) {
		in.endWord()
	}
}

func (in *inline) endWord() {
	if len(in.word) > 0 {
		// A stop within code ends no sentence.
		code := strings.TrimRight(string(in.word[:in.codeEnd]), stops)
		in.speech.add(word{text: code + string(in.word[in.codeEnd:]), coded: in.codeEnd > 0})
	}
	in.word, in.codeEnd = in.word[:0], 0
	in.spanWords++
}

// takeFence returns the fence that the line ends in, if a code block was opened after other text,
// and drops the name of its language.
func (in *inline) takeFence() string {
	if in.span < len("```") || in.spanWords > 0 || in.ticks > 0 || in.codeEnd == 0 {
		return ""
	}
	in.word, in.codeEnd = in.word[:in.codeStart], 0
	return strings.Repeat("`", in.span)
}

// endLine closes whatever is open, so that a stray mark costs one line at most.
func (in *inline) endLine() {
	in.abandonTag()
	in.endWord()
	in.ticks, in.span, in.target, in.last = 0, 0, 0, 0
}
