package round_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/round"
)

var rewrite = flag.Bool("rewrite", false, "write what happens into the scenario files")

// TestScenarios plays each file in testdata. A line at the margin is something that happens, and the
// indented lines after it are all that the room does about it.
func TestScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			script, err := os.ReadFile(file)
			require.NoError(t, err)
			p := &play{t: t}
			for line := range strings.Lines(string(script)) {
				if !strings.HasPrefix(line, "    ") {
					p.out.WriteString(line)
					p.perform(strings.TrimSpace(line))
				}
			}
			if *rewrite {
				require.NoError(t, os.WriteFile(file, []byte(p.out.String()), 0o600))
				return
			}
			require.Equal(t, string(script), p.out.String())
		})
	}
}

type play struct {
	*stage
	t        *testing.T
	out      strings.Builder
	prepared bool // show what is synthesised ahead
}

// verbs are what a scenario can say. Each gets its pattern's groups.
var verbs = []struct {
	pattern string
	do      func(p *play, arg []string)
}{
	{`(#.*)?`, func(*play, []string) {}},
	{`a room of (.*?)( in one folder)?`, func(p *play, arg []string) {
		p.stage, p.prepared = newStage(p.show), false
		for id := range strings.SplitSeq(arg[0], ", ") {
			p.join(id, map[bool]string{true: "/src", false: "/src/" + id}[arg[1] != ""])
		}
	}},
	{`(\S+) joins in (\S+)`, func(p *play, arg []string) { p.join(arg[0], arg[1]) }},
	{`(\S+) leaves`, func(p *play, arg []string) { p.leave(arg[0]) }},
	{`room.lead is (\S+)`, func(p *play, arg []string) { p.step(round.Prefer{Lead: arg[0]}) }},
	{`the host changes`, func(p *play, _ []string) { p.changeHost("b", round.Gathered{}) }},
	{`(\S+) dies as the host`, func(p *play, arg []string) {
		delete(p.faces, arg[0])
		p.changeHost("b", round.Gathered{Unanswered: p.rules.LastRound(), Host: arg[0]})
	}},
	{`(\S+) freezes, misses a stop and wakes`, func(p *play, arg []string) {
		face := p.faces[arg[0]]
		p.leave(arg[0])
		p.wait(time.Second)
		p.step(msg.Stop{})
		p.faces[arg[0]] = face
		p.greet(arg[0])
	}},
	{`(\S+) creates (\S+)`, func(p *play, arg []string) {
		p.faces[arg[1]] = &actor{hello: msg.Hello{Name: arg[1], Parent: arg[0], Folder: p.faces[arg[0]].hello.Folder}}
		p.greet(arg[1])
	}},
	{`(\S+) is sent the errand: (.*)`, func(p *play, arg []string) { p.step(round.Errand{ID: "e", Child: arg[0], Text: unquote(arg[1])}) }},
	{`user denies and interrupts (\S+)`, func(p *play, arg []string) { p.stopAtFace(arg[0]) }},
	{`(\S+) spends (\d+) tokens`, func(p *play, arg []string) {
		tokens, _ := strconv.ParseInt(arg[1], 10, 64)
		p.from(arg[0], msg.Spend{Round: p.rules.LastRound(), Usage: msg.Usage{Input: tokens}})
	}},
	{`(\S+) reconnects without its prompt`, func(p *play, arg []string) {
		p.faces[arg[0]].turns = nil
		p.greet(arg[0])
	}},

	{`user types(?: into (\S+))?: (.*)`, func(p *play, arg []string) { p.step(msg.Say{To: arg[0], Text: arg[1]}) }},
	{`user starts to talk`, func(p *play, _ []string) { p.step(msg.Hearing{Began: p.now}) }},
	{`user (says|mumbles|is saying)( on speakers)?( while another room speaks)?: ?(.*)`, func(p *play, arg []string) {
		h := msg.Heard{Text: arg[3], Sure: arg[0] != "mumbles", Partial: arg[0] == "is saying", Ended: p.now, Foreign: arg[2] != ""}
		if h.Over = p.playing != nil; arg[1] != "" {
			h.Echo = p.playing.Text
		}
		p.step(h)
	}},

	{`(\S+) writes: (.*)`, func(p *play, arg []string) { p.write(arg[0], unquote(arg[1])) }},
	{`(\S+) replies: (.*)`, func(p *play, arg []string) {
		p.write(arg[0], unquote(arg[1]))
		p.finish(arg[0], "")
	}},
	{`(\S+) is done`, func(p *play, arg []string) { p.finish(arg[0], "") }},
	{`(\S+) fails: (.*)`, func(p *play, arg []string) { p.finish(arg[0], arg[1]) }},
	{`(\S+) is out of order: (.*)`, func(p *play, arg []string) { p.from(arg[0], msg.Status{Failure: arg[1]}) }},
	{`(\S+) is in order`, func(p *play, arg []string) { p.from(arg[0], msg.Status{}) }},
	{`(\S+) runs: (.*)`, func(p *play, arg []string) { p.run(arg[0], arg[1]) }},
	{`(\S+) asks for permission`, func(p *play, arg []string) { p.from(arg[0], msg.Request{ID: "q"}) }},
	{`(\S+) gets an answer`, func(p *play, arg []string) { p.from(arg[0], msg.Resolved{ID: "q"}) }},
	{`(\S+) announces: (.*)`, func(p *play, arg []string) { p.step(round.Announce{Key: "k", Face: arg[0], Text: arg[1]}) }},
	{`the announcement is retracted`, func(p *play, _ []string) { p.step(round.Retract{Key: "k"}) }},
	{`an answer is no longer awaited`, func(p *play, _ []string) { p.step(round.Hold{}) }},

	{`the sentence ends`, func(p *play, _ []string) { p.endSentence() }},
	{`the voices finish`, func(p *play, _ []string) {
		for p.playing != nil {
			p.endSentence()
		}
	}},
	{`(\S+) pass(?:es)?`, func(p *play, arg []string) {
		d, err := time.ParseDuration(arg[0])
		require.NoError(p.t, err)
		p.wait(d)
	}},

	{`show what is prepared`, func(p *play, _ []string) { p.prepared = true }},
	{`show the prompt of (\S+)`, func(p *play, arg []string) {
		for line := range strings.Lines(p.faces[arg[0]].lastPrompt) {
			if !strings.HasPrefix(line, "[Room]: You are ") {
				p.print("%s", strings.TrimSpace("> "+line))
			}
		}
	}},
	{`show the roster`, func(p *play, _ []string) {
		for _, m := range p.rules.Roster().Members {
			p.print("%s is %s%s%s%s", m.Face, m.State, when(m.Floor, ", has the floor"), when(m.Writer, ", writes"), when(m.Selected, ", selected"))
		}
	}},
}

func (p *play) perform(line string) {
	for _, verb := range verbs {
		if groups := regexp.MustCompile("^" + verb.pattern + "$").FindStringSubmatch(line); groups != nil {
			verb.do(p, groups[1:])
			return
		}
	}
	p.t.Fatalf("no verb fits %q", line)
}

func (p *play) show(_, effect any) {
	switch e := effect.(type) {
	case round.To:
		switch m := e.Msg.(type) {
		case msg.Prompt:
			verb := map[msg.Role]string{msg.Lead: "answer", msg.Comment: "comment", msg.Conclude: "conclude", msg.Errand: "run an errand"}[m.Role]
			p.print("%s is asked to %s%s%s", e.Face, verb, when(m.ReadOnly, ", read-only"), when(m.Held, ", once its folder is free"))
		case msg.Release:
			p.print("%s may start", e.Face)
		case msg.Cancel:
			p.print("%s's turn is cancelled", e.Face)
		case msg.Stop:
			p.print("%s's turns and requests are cancelled", e.Face)
		}
	case msg.Prepare:
		if p.prepared {
			p.print("prepared: %s", e.Text)
		}
	case msg.Speak:
		p.print("%s SAYS: %s", when(e.Face == "", "the room")+e.Face, e.Text)
	case msg.Hush:
		p.print("the voice stops")
	case msg.Duck:
		p.print("the voice is lowered")
	case round.Announced:
		p.print("the announcement is over%s", when(!e.Aloud, ", not all of it aloud"))
	case msg.Event:
		p.print("[%s]", strings.Join(strings.Fields(fmt.Sprint(e.Type, " ", e.Face, " ", e.Role, when(e.Late, " late"), when(e.Usage.Input > 0, fmt.Sprint(" ", e.Usage.Input, " tokens")),
			when(e.Text != "" && e.Type != msg.FaceSaid && e.Type != msg.Noted, " - "+e.Text))), " "))
	}
}

func (p *play) print(format string, args ...any) { fmt.Fprintf(&p.out, "    "+format+"\n", args...) }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func unquote(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}
