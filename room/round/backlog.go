package round

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// What a face is told of the conversation is capped, in bytes, for each remark and in total.
const (
	maxRemark  = 6 << 10
	maxBacklog = 24 << 10
)

// The labels that are not faces' names.
const (
	userLabel = "User"
	roomLabel = "Room"
)

// remark is something that was said, with its text already quoted.
type remark struct{ round, label, text string }

// backlog is what a face has not been told yet.
type backlog struct {
	remarks []remark
	size    int
	dropped int
	unheard bool // its own last reply was not spoken
}

func (b *backlog) add(r remark) {
	b.remarks, b.size = append(b.remarks, r), b.size+len(r.text)
	for b.size > maxBacklog && len(b.remarks) > 1 {
		// The oldest goes first, but a round's opening answer is kept for those who comment on it.
		i := 0
		for i < min(2, len(b.remarks)-2) && b.remarks[i].round == r.round {
			i++
		}
		b.size -= len(b.remarks[i].text)
		b.remarks, b.dropped = slices.Delete(b.remarks, i, i+1), b.dropped+1
	}
}

// share passes a turn's reply on to every other face.
func (m *Machine) share(t *turn) {
	said := remark{round: t.Round, label: t.by.Name, text: m.quote(t.reply.String())}
	for _, who := range m.members {
		if who != t.by {
			who.backlog.add(said)
		}
	}
}

// tellHowFar lets every face know where the user cut in.
func (m *Machine) tellHowFar() {
	text := "The user interrupted before hearing a whole sentence of that."
	if last := m.speaker.last; last.Text != "" {
		text = fmt.Sprintf(`The user interrupted. The last they heard was %s saying "%s" Nothing after that was heard.`,
			m.nameOf(last.Face), m.quote(last.Text))
	}
	for _, who := range m.members {
		who.backlog.add(remark{label: roomLabel, text: text})
	}
}

var (
	lineBreak = regexp.MustCompile(`\r\n|[\n\r\v\f\x{85}\x{2028}\x{2029}]`)
	label     = regexp.MustCompile(`\[[^\[\]\n]+\]`)
)

// quote is quoteAll for text that may be cut to the size of a remark.
func (m *Machine) quote(text string) string {
	if text = strings.TrimSpace(text); len(text) > maxRemark {
		text = strings.ToValidUTF8(text[:maxRemark*2/3]+" (… shortened …) "+text[len(text)-maxRemark/3:], "")
	}
	return m.quoteAll(text)
}

// quoteAll makes text safe to put after a label. Its further lines are marked as its own, and anything
// in it that looks like a speaker's label loses its brackets.
func (m *Machine) quoteAll(text string) string {
	speakers := []string{userLabel, roomLabel}
	for _, f := range m.known() {
		speakers = append(speakers, f.Name, f.ID)
	}
	text = label.ReplaceAllStringFunc(text, func(bracketed string) string {
		name := bracketed[1 : len(bracketed)-1]
		if slices.ContainsFunc(speakers, func(s string) bool { return strings.EqualFold(s, strings.Trim(name, " *_`")) }) {
			return "(" + name + ")"
		}
		return bracketed
	})
	return lineBreak.ReplaceAllString(text, "\n  | ")
}
