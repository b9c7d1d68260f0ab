package consent

import (
	"fmt"
	"regexp"
	"strings"

	"wireface/bus/msg"
	"wireface/room/intent"
)

const (
	onceMore = "Once more: "
	onScreen = "Please answer on the screen."
)

var verb = regexp.MustCompile(`^[a-z]{2,12} `)

// wording is how a request is put to the user.
type wording struct {
	name, question string
	// whole means that the question says all of the action, or all of the choices, so that the voice can answer it.
	whole bool
	// scope is what "always" covers. It is empty if that is not offered, or cannot be heard in full.
	scope string
	// choices holds the ways to say each choice of an agent's question, the spoken one first.
	choices [][]string
}

func newWording(e Opened) wording {
	w := wording{name: "An agent"}
	if ways := intent.Spoken(intent.Face{ID: e.Request.Face, Name: e.Name}); len(ways) > 0 {
		w.name = ways[0]
	}
	if e.Request.Question {
		w.putQuestion(e.Request)
	} else {
		w.putPermission(e.Request)
	}
	return w
}

func (w *wording) putPermission(r msg.Request) {
	w.scope = aloud(r.Always, dictate)
	if action := aloud(r.Action, dictate); action != "" {
		w.question, w.whole = w.name+" wants to "+action+". Allow it?", true
		return
	}
	does := verb.FindString(strings.TrimLeft(r.Action, " "))
	if does == "" {
		does = "do "
	}
	w.question = w.name + " wants to " + does + "something that I can't read out in full. " + onScreen
}

func (w *wording) putQuestion(r msg.Request) {
	asked := prose(r.Action)
	if asked == "" {
		w.question = w.name + " has a question that I can't read out in full. " + onScreen
		return
	}
	asked, listed, whole := sentence(asked), "", len(r.Choices) > 0
	for i, c := range r.Choices {
		label := prose(c.Label)
		bare, _, _ := strings.Cut(c.Label, " (") // "SQLite (recommended)"
		w.choices = append(w.choices, []string{label, c.Label, bare})
		listed, whole = listed+fmt.Sprintf(" Option %d: %s", i+1, sentence(label)), whole && label != ""
	}
	w.question = w.name + " asks: " + asked
	switch w.whole = whole && len(asked+listed) <= maxSpoken; {
	case !w.whole:
		w.question += " " + onScreen
	case intent.Distinct(w.choices):
		w.question += listed + " Which one?"
	default:
		w.question += listed + " Which number?"
	}
}

func sentence(text string) string {
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimRight(text, ".:;!") + "."
}

func (w wording) referral() string { return "Please answer " + w.name + " on the screen." }

func (w wording) always() string { return "I will always allow " + w.scope + ", for this session." }

func (w wording) chose(choice int) string { return "You chose " + sentence(w.choices[choice][0]) }

// notAlways says why the voice cannot give "always".
func notAlways(r msg.Request) string {
	if r.Always == "" {
		return "This can be allowed only once. "
	}
	return "I can't read out what always would cover, so that is on the screen. "
}
