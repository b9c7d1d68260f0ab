package consent_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"wireface/bus/msg"
	"wireface/room/consent"
	"wireface/room/intent"
	"wireface/room/intent/intenttest"
)

var rewrite = flag.Bool("rewrite", false, "write the scenarios' effects anew")

var (
	start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	names = consent.Names{Names: intent.NewNames([]intent.Face{{ID: "claude", Name: "Claude"}, {ID: "codex", Name: "Codex"}})}
)

// TestScenarios runs each section of each file in testdata. A line at the margin is a step, and the
// indented lines below it are its effects. The steps:
//
//	open ID FACE ACTION    a request arrives
//	open ...: SCOPE        the same, and it offers "always"
//	plan ...: A | B        the same, and it offers the provider's own choices
//	ask ...: A | B         a question arrives, with its choices
//	close ID               it is answered elsewhere, or withdrawn
//	played, captioned      the last Say finishes
//	played first           the first Say finishes
//	hearing                the user starts to speak
//	hearing late           the user started to speak 1 s ago
//	heard [FLAGS]: TEXT    the speech is recognised; it takes 0.5 s if no hearing came first
//	user [FLAGS]: TEXT     hearing, then heard 0.5 s later
//	after DURATION         time passes
//	waiting?               shows whether the room holds other speech back
//
// The flags are unsure, over, echo, foreign, partial and slow, which is recognised 2 s after it ended.
func TestScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		require.NoError(t, err)
		for i, scenario := range archive.Files {
			t.Run(filepath.Base(file)+"/"+scenario.Name, func(t *testing.T) {
				want := strings.ReplaceAll(string(scenario.Data), "\r\n", "\n")
				got := play(t, want)
				if archive.Files[i].Data = []byte(got); !*rewrite {
					assert.Equal(t, want, got)
				}
			})
		}
		if *rewrite {
			require.NoError(t, os.WriteFile(file, txtar.Format(archive), 0o644))
		}
	}
}

// stage is a Desk with a clock, and a record of what it did.
type stage struct {
	desk       consent.Desk
	now, began time.Time
	keys       []string
	trace      strings.Builder
}

func play(t *testing.T, script string) string {
	s := &stage{now: start}
	s.step(names)
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, " ") {
			continue
		}
		s.trace.WriteString(line)
		head, text, _ := strings.Cut(strings.TrimSpace(line), ":")
		if words := strings.Fields(head); len(words) > 0 {
			s.do(t, words[0], words[1:], strings.TrimSpace(text))
		}
	}
	return s.trace.String()
}

func (s *stage) do(t *testing.T, verb string, args []string, text string) {
	switch verb {
	case "open", "plan", "ask":
		r := msg.Request{ID: args[0], Face: args[1], Action: strings.Join(args[2:], " "), Question: verb == "ask"}
		if verb == "open" {
			r.Always = text
		} else {
			r.Choices = choices(intenttest.Rows(text)...)
		}
		s.step(consent.Opened{Request: r, Name: r.Face})
	case "close":
		s.step(consent.Closed{ID: args[0]})
	case "played":
		key := s.keys[len(s.keys)-1]
		if len(args) > 0 {
			key = s.keys[0]
		}
		s.pass(2 * time.Second)
		s.step(consent.Played{Key: key})
		s.pass(100 * time.Millisecond)
	case "captioned":
		s.step(consent.Captioned{Key: s.keys[len(s.keys)-1]})
		s.pass(100 * time.Millisecond)
	case "hearing":
		s.began = s.now
		if len(args) > 0 {
			s.began = s.now.Add(-time.Second)
		}
		s.step(msg.Hearing{Began: s.began})
	case "user":
		s.do(t, "hearing", nil, "")
		s.pass(500 * time.Millisecond)
		s.heard(args, text)
	case "heard":
		s.heard(args, text)
	case "after":
		d, err := time.ParseDuration(args[0])
		require.NoError(t, err)
		s.pass(d)
	case "waiting?":
		s.note("%t", s.desk.Waiting())
	default:
		t.Fatalf("unknown step %q", verb)
	}
}

// choices returns choices with the ids #1, #2 and so on.
func choices(labels ...string) (all []msg.Choice) {
	for i, label := range labels {
		all = append(all, msg.Choice{ID: fmt.Sprint("#", i+1), Label: label, Allow: true})
	}
	return all
}

func (s *stage) heard(flags []string, text string) {
	has := func(flag string) bool { return slices.Contains(flags, flag) }
	if s.began.IsZero() {
		s.began = s.now
		s.pass(500 * time.Millisecond)
	}
	h := msg.Heard{
		Text: text, Began: s.began, Ended: s.now, Sure: !has("unsure"),
		Over: has("over") || has("echo"), Foreign: has("foreign"), Partial: has("partial"),
	}
	if has("echo") {
		h.Echo = text
	}
	if has("slow") {
		s.pass(2 * time.Second)
	}
	s.began = time.Time{}
	s.step(h)
}

// pass lets time go by, with a Tick at each deadline.
func (s *stage) pass(d time.Duration) {
	until := s.now.Add(d)
	for due := s.desk.Deadline(); !due.IsZero() && !due.After(until); due = s.desk.Deadline() {
		s.now = due
		s.step(consent.Tick{})
	}
	s.now = until
}

func (s *stage) step(event any) {
	for _, effect := range s.desk.Step(s.now, event) {
		switch e := effect.(type) {
		case consent.Say:
			s.keys = append(s.keys, e.Key)
			s.note("say %d, as %s: %s", len(s.keys), e.Face, e.Text)
		case consent.Unsay:
			s.note("unsay %d", slices.Index(s.keys, e.Key)+1)
		case msg.Answer:
			verb := map[bool]string{true: "ALLOW", false: "DENY"}[e.Allow] + map[bool]string{true: " ALWAYS"}[e.Always]
			s.note("%s %s for %s %s", verb, e.ID, e.Face, e.Message+e.Choice)
		case msg.Hearing:
			s.note("round: hearing")
		case msg.Heard:
			s.note("round: heard %q", e.Text)
		}
	}
}

func (s *stage) note(format string, args ...any) {
	fmt.Fprintf(&s.trace, "    %s\n", strings.TrimSpace(fmt.Sprintf(format, args...)))
}
