package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/intent"
	"wireface/room/intent/intenttest"
)

var databases = [][]string{{"Postgres 16"}, {"SQLite"}, {"Keep both"}}

func labels(table string) (choices [][]string) {
	for _, label := range rows(table) {
		choices = append(choices, []string{label})
	}
	return choices
}

func TestAChoiceIsPickedByItsLabelOrNumber(t *testing.T) {
	for want, table := range []string{
		`Postgres 16 | postgres sixteen. | one | 1. | Number one. | the first one`,
		`SQLite | SQ lite. | SQLite, | Codex, SQLite | SQLite, please. | Um, use SQLite. | let's go with SQLite | Two. | option 2 | Codex, two | the second`,
		`keep both | Keep both, Codex. | three | choose option three`,
	} {
		for _, text := range rows(table) {
			verdict, choice := team.Choose(text, "codex", databases)
			assert.Equal(t, intent.Chosen, verdict, "%q", text)
			assert.Equal(t, want, choice, "%q", text)
		}
	}
}

func TestAnythingElsePicksNothing(t *testing.T) {
	for want, table := range map[intent.Verdict]string{
		intent.Yes: `yes | go ahead`,
		intent.No:  `no | No, SQLite. | don't use SQLite | never SQLite`,
		intent.Unclear: `not SQLite | SQLite? | SQLite... | SQLite, no | SQLite if it is fast enough | anything but SQLite | maybe SQLite
			what is the difference between SQLite and the rest | SQLite or Postgres 16 | Postgres | keep | one, two | not two | two? | four
			zero | one second | second | too | yes, SQLite | SQLite, wait`,
		intent.Unrelated: `Claude, SQLite | Claude two | stop | Codex | What time is it in Tokyo?`,
	} {
		for _, text := range rows(table) {
			verdict, _ := team.Choose(text, "codex", databases)
			assert.Equal(t, want, verdict, "%q", text)
		}
	}
}

func TestAChoiceBesideARefusalIsNotPicked(t *testing.T) {
	for _, choice := range rows(`SQLite | two | option two`) {
		for _, refusal := range intenttest.Refusals {
			for _, text := range []string{refusal + " " + choice, choice + ", " + refusal} {
				verdict, _ := team.Choose(text, "codex", databases)
				assert.NotEqual(t, intent.Chosen, verdict, "%q", text)
			}
		}
	}
}

func TestLabelsThatCouldMeanSomethingElseNeedTheirNumber(t *testing.T) {
	for table, text := range map[string]string{
		`Yes | Later`: "yes", `No | Later`: "no", `Cancel | Later`: "cancel", `Wait | Later`: "wait",
		`C++ | C#`: "C", `2 | 4`: "two", `SQLite | Use SQLite`: "use SQLite",
	} {
		verdict, _ := team.Choose(text, "codex", labels(table))
		assert.NotEqual(t, intent.Chosen, verdict, table)
		assert.False(t, intent.Distinct(labels(table)), table)

		verdict, choice := team.Choose("option two", "codex", labels(table))
		assert.Equal(t, intent.Chosen, verdict, table)
		assert.Equal(t, 1, choice, table)
	}
	assert.True(t, intent.Distinct(databases))
}

func TestALabelMayBeAName(t *testing.T) {
	verdict, choice := team.Choose("Claude.", "codex", labels(`Codex | Claude`))
	assert.Equal(t, intent.Chosen, verdict)
	assert.Equal(t, 1, choice)
}
