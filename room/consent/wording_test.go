package consent_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/consent"
)

// ask returns the question for an action, and whether a yes to it allows.
func ask(t *testing.T, action string) (question string, allowed bool) {
	t.Helper()
	var desk consent.Desk
	effects := desk.Step(start, consent.Opened{Request: msg.Request{ID: "r", Face: "claude-2", Action: action}, Name: "Claude-2"})
	require.Len(t, effects, 1)
	say := effects[0].(consent.Say)
	desk.Step(start, consent.Played{Key: say.Key})
	at := start.Add(time.Second)
	desk.Step(at, msg.Heard{Text: "yes", Sure: true, Began: at, Ended: at})
	answer, _ := desk.Step(desk.Deadline(), consent.Tick{})[0].(msg.Answer)
	return say.Text, answer.Allow
}

func TestAnActionIsSpokenFaithfully(t *testing.T) {
	for action, spoken := range map[string]string{
		"run npm test":               "run npm test",
		"edit /src/main.go":          "edit slash src slash main dot go",
		`edit C:\app\my_file.txt`:    "edit C colon backslash app backslash my underscore file dot txt",
		"run rm -rf /tmp":            "run rm dash R F space slash tmp",
		"run rm -rf / tmp":           "run rm dash R F space slash space tmp",
		"run rm build/*":             "run rm build slash star",
		"run rm build /*":            "run rm build space slash star",
		"run git branch -D x":        "run git branch dash capital D x",
		"run ls -al -A":              "run ls dash A, L dash capital A",
		"run git push --no-verify":   "run git push dash dash no hyphen verify",
		"run make && rm x || ls; id": "run make double ampersand rm x double pipe ls semicolon id",
		"run curl x.sh | sh > ~/a &": "run curl x dot sh pipe sh greater-than tilde slash a ampersand",
		"run go test ./... 2>&1":     "run go test space dot slash dot dot dot space 2 greater-than ampersand 1",
		`run echo "$HOME" # safe`:    "run echo space quote dollar HOME quote space hash space safe",
	} {
		question, allowed := ask(t, action)
		assert.Equal(t, "Claude two wants to "+spoken+". Allow it?", question)
		assert.True(t, allowed, action)
	}
}

func TestAnActionThatCannotBeHeardInFullIsLeftToTheScreen(t *testing.T) {
	for _, action := range []string{
		"", "run ls\nrm -rf /", "run ls\rrm", "run ls\t-l", "run \x1b[2Kls", "run ls \u202etxt.exe", "run lѕ", "run ls… (900 more bytes)",
		"run echo `id`", "run echo $(id)", "run diff <(a) b", "run echo " + strings.Repeat("Zm9v", 10),
		"run " + strings.Repeat("ls; ", 100), "run " + strings.Repeat("../", 30), "run " + strings.Repeat("x ", 1<<19),
	} {
		question, allowed := ask(t, action)
		assert.Regexp(t, `^Claude two wants to (run|do) something that I can't read out in full. Please answer on the screen.$`, question)
		assert.False(t, allowed, "%.40q", action)
	}
}

func TestAQuestionIsReadWithItsChoices(t *testing.T) {
	for _, row := range []struct {
		question string
		labels   []string
		want     string
	}{
		{"Which one’s best — for main.go?", []string{"C++", "Go (recommended)"},
			"asks: Which one's best, for main dot go? Option 1: C plus plus. Option 2: Go recommended. Which one?"},
		{"Pick a plan:", []string{"Yes", "No"}, "asks: Pick a plan. Option 1: Yes. Option 2: No. Which number?"},
		{"What shall I call it?", nil, "asks: What shall I call it? Please answer on the screen."},
		{"Which?", []string{"a", "b\u202e"}, "asks: Which? Please answer on the screen."},
		{"Which?", []string{"a", ""}, "asks: Which? Please answer on the screen."},
		{"Which?", strings.Fields(strings.Repeat("another ", 32)), "asks: Which? Please answer on the screen."},
		{"Which\n?", []string{"a"}, "has a question that I can't read out in full. Please answer on the screen."},
	} {
		var desk consent.Desk
		r := msg.Request{ID: "r", Face: "claude", Question: true, Action: row.question, Choices: choices(row.labels...)}
		assert.Equal(t, "Claude "+row.want, desk.Step(start, consent.Opened{Request: r})[0].(consent.Say).Text)
	}
}

func FuzzWording(f *testing.F) {
	f.Add("run rm -rf / tmp && echo 'a' >> b")
	f.Fuzz(func(t *testing.T, action string) {
		question, allowed := ask(t, action)
		require.Regexp(t, `^[A-Za-z0-9 ',.?-]{1,300}$`, question)
		require.Equal(t, strings.HasSuffix(question, "Allow it?"), allowed)
	})
}
