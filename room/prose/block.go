package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxHead is the most bytes of a line that are held back to learn what kind of line it is.
	maxHead = 256
	// codeIndent is the indentation that makes a line code, or keeps it from closing a fence.
	codeIndent = 4
)

var (
	listMarker    = regexp.MustCompile(`^(?:[-*+•]|(\d{1,3})[.)]) +(?:\[[ xX]\] +)?`)
	headingMarker = regexp.MustCompile(`^#{1,6} `)
)

// lineState says what happens to the rest of a line.
type lineState int

const (
	inHead lineState = iota
	inText
	inCode
)

// blocks reads the start of each line, drops its markers, and passes on the text outside code blocks.
type blocks struct {
	inline inline
	state  lineState
	head   []byte
	// fence is the run of ` or ~ that opened the current code block, at the column fenceIndent.
	fence       string
	fenceIndent int
	// paragraph means that the last line was text that the next may continue. inList lasts until
	// a paragraph starts at the margin.
	paragraph, inList bool
	// fragment marks a heading, a list item or a table row, which is closed with a full stop.
	fragment bool
}

func (b *blocks) put(r rune) {
	if b.fence != "" || b.state == inCode {
		b.inline.speech.pass.see(r)
	}
	switch {
	case r == '\n':
		b.endLine()
	case b.state == inText:
		b.inline.put(r)
	case b.state == inHead:
		if r == '\t' {
			b.head = append(b.head, strings.Repeat(" ", codeIndent)...)
		} else {
			b.head = utf8.AppendRune(b.head, r)
		}
		if len(b.head) > maxHead || unicode.IsLetter(r) && !b.undecided() {
			b.startLine()
		}
	}
}

// undecided reports whether the letter that ends the head may belong to a marker: a ticked box, or
// the language of a fence.
func (b *blocks) undecided() bool {
	head := string(b.head)
	return strings.HasSuffix(head, "[x") || strings.HasSuffix(head, "[X") ||
		strings.Contains(head, "```") || strings.Contains(head, "~~~")
}

func (b *blocks) endLine() {
	if b.state == inHead {
		b.startLine()
	}
	fence := b.inline.takeFence()
	b.inline.endLine()
	if fence != "" || !b.paragraph {
		b.endBlock()
	}
	if fence != "" {
		b.openFence(fence, codeIndent)
	}
	b.state, b.head = inHead, b.head[:0]
}

func (b *blocks) endBlock() {
	b.inline.speech.end(b.fragment)
	b.paragraph, b.fragment = false, false
}

// startLine decides from the head what kind of line this is.
func (b *blocks) startLine() {
	head := string(b.head)
	text := strings.TrimLeft(head, " >")
	indent := len(head) - len(text)
	b.state = inCode
	switch {
	case b.fence != "":
		if indent < b.fenceIndent+codeIndent && strings.HasPrefix(text, b.fence) && strings.Trim(text, b.fence[:1]+" ") == "" {
			b.fence = ""
		}
	case text == "":
		b.endBlock()
	case indent >= codeIndent && !b.paragraph && !b.inList && !strings.Contains(head, ">") && !b.marked(text):
		for _, r := range text {
			b.inline.speech.pass.see(r)
		}
		b.inline.speech.cue()
	default:
		b.startText(text, indent)
	}
}

// marked reports whether text opens a fence or a list item.
func (b *blocks) marked(text string) bool {
	return openingFence(text) != "" || b.itemMarker(text) != ""
}

func (b *blocks) startText(text string, indent int) {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "`*_(["))
	if !b.paragraph || !unicode.IsLower(first) || b.marked(text) {
		b.endBlock()
	}
	wasParagraph := b.paragraph
	for marker := b.itemMarker(text); marker != ""; marker = b.itemMarker(text) {
		text, indent = strings.TrimLeft(text[len(marker):], " >"), indent+len(marker)
		b.inList, b.fragment = true, true
	}
	b.inList = b.inList && (indent > 0 || wasParagraph)
	if fence := openingFence(text); fence != "" {
		b.openFence(fence, indent)
		return
	}
	heading := headingMarker.FindString(text)
	b.state, b.paragraph = inText, heading == "" && !strings.HasPrefix(text, "|")
	b.fragment = b.fragment || !b.paragraph
	for _, r := range text[len(heading):] {
		b.inline.put(r)
	}
}

func (b *blocks) openFence(fence string, indent int) {
	b.fence, b.fenceIndent = fence, indent
	b.inline.speech.cue()
}

// itemMarker returns the list marker that text starts with. A number that neither starts nor
// continues a list is speech: "42. That is the answer."
func (b *blocks) itemMarker(text string) string {
	match := listMarker.FindStringSubmatch(text)
	if match == nil || len(match[1]) > 1 && !b.inList {
		return ""
	}
	return match[0]
}

// openingFence returns the fence that a line opens, if it does.
func openingFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}
