package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"wireface/bus/msg"
)

// printer writes results, for people or as JSON.
type printer struct {
	w    io.Writer
	json bool
	// everything shows people the time, held answers and the ends of rounds too.
	everything bool
}

func (p *printer) addFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.json, "json", false, "print JSON")
}

func (p printer) encode(v any) error {
	encoder := json.NewEncoder(p.w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// list prints items as JSON, or else rows, of which the first is the header, as a table.
func (p printer) list(items any, rows [][]string) error {
	if p.json {
		return p.encode(items)
	}
	if len(rows) == 1 {
		tell("none")
		return nil
	}
	table := tabwriter.NewWriter(p.w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	return table.Flush()
}

func (p printer) event(e msg.Event) error {
	if p.json {
		return p.encode(e)
	}
	if e.Preface != "" {
		if err := p.event(msg.Event{Time: e.Time, Type: msg.FaceSaid, Name: e.Name, Text: e.Preface}); err != nil {
			return err
		}
	}
	e.Text = strings.TrimSpace(e.Text[min(e.Prefaced, len(e.Text)):])
	aside := e.Type == msg.Held || e.Type == msg.RoundEnd || e.Type == msg.Reported
	if e.Type == msg.Spent || e.Type == msg.FaceSaid && e.Text == "" || aside && !p.everything {
		return nil
	}
	// Further lines are indented, so that none can pass for another speaker's.
	line := strings.ReplaceAll(printable(strings.TrimSpace(describe(e))), "\n", "\n    ")
	if p.everything {
		line = e.Time.Local().Format("15:04:05 ") + line
	}
	_, err := fmt.Fprintln(p.w, line)
	return err
}

// wording says how each event reads, with NAME and TEXT standing for its fields.
var wording = map[msg.EventType]string{
	msg.UserSaid:  "You: TEXT",
	msg.FaceSaid:  "NAME: TEXT",
	msg.Joined:    "- NAME joined (TEXT)",
	msg.Left:      "- NAME left",
	msg.Hosting:   "- NAME now hosts the room",
	msg.Listening: "- Listening",
	msg.Muted:     "- The microphone is closed",
	msg.Overheard: "- Heard, but not sent: TEXT",
	msg.Selected:  "- Your next sentence goes to NAME",
	msg.Held:      "- NAME held back: TEXT",
	msg.Passed:    "- NAME passed",
	msg.Failure:   "- NAME failed: TEXT",
	msg.Tool:      "- NAME uses TEXT",
	msg.Asked:     `- NAME asks: TEXT (see "wireface permissions ls")`,
	msg.Reported:  "- NAME reported: TEXT",
	msg.Answered:  "- NAME's request was TEXT",
	msg.Stopped:   "- Stopped",
	msg.RoundEnd:  "- End of the round",
}

func describe(e msg.Event) string {
	form, name := cmp.Or(wording[e.Type], "- TEXT"), cmp.Or(e.Name, e.Face)
	switch {
	case e.Type == msg.Noted && name != "":
		form = "- NAME: TEXT"
	case e.Type == msg.FaceSaid && e.Late:
		name += " (late)"
	case e.Type == msg.Stopped && name != "":
		form = "- NAME was stopped"
	case e.Type == msg.RoundEnd && e.Usage != (msg.Usage{}):
		form += " (" + used(e.Usage) + ")"
	}
	return strings.NewReplacer("NAME", name, "TEXT", e.Text).Replace(form)
}

func used(u msg.Usage) string {
	text := fmt.Sprint(u.Input+u.Output, " tokens")
	if u.Cost > 0 {
		text += fmt.Sprintf(", $%.4f", u.Cost)
	}
	return text
}

// printable spells out the characters that could steer a terminal or reorder a line.
func printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func oneLine(text string) string {
	return printable(strings.NewReplacer("\r", `\r`, "\n", `\n`, "\t", `\t`).Replace(text))
}
