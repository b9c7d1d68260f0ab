package consent_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/consent"
)

const pause = 1500 * time.Millisecond

var (
	consents = []string{"yes", "Go ahead.", "always", "Yes, always."}
	picks    = map[string]string{"Postgres": "#1", "SQLite": "#2", "two": "#2"}
	speech   = append([]string{
		"yes", "yes", "yes", "yes", "no", "stop", "wait", "", "but not on prod", "yes?", "Codex, explain the parser",
		"not", "Postgres", "SQLite", "two",
	}, consents...)
	kinds = []msg.Request{
		{Action: "run ls"},
		{Action: "run ls", Always: "ls"},
		{Action: "run `id`", Always: "id"},
		{Action: "run ls", Always: "`ls`", Choices: choices("Postgres", "SQLite")},
		{Action: "Which?", Question: true, Choices: choices("Postgres", "SQLite")},
	}
	gaps = []time.Duration{0, 100, 400, 1400, 1500, 1600, 2000, 2000, 2000, 7000, 29000, 31000}
)

// witness drives a Desk at random, and checks each effect against its own record of what happened.
type witness struct {
	t    *testing.T
	pick func(n int) int
	desk consent.Desk
	now  time.Time

	// open gives the requests that are open, and asked the request of each Say that may yet finish.
	open  map[string]*msg.Request
	asked map[string]string
	says  map[string]int
	// question is the last Say that put a request, and played is when it finished playing.
	question, request string
	played            time.Time
	began             time.Time
	heard             []msg.Heard
	owed              bool
	requests          int
	// receipt is what must be said next, and allows counts each kind of allow.
	receipt string
	allows  map[string]int
}

func run(t *testing.T, steps int, allows map[string]int, pick func(n int) int) {
	w := &witness{t: t, pick: pick, now: start, allows: allows, open: map[string]*msg.Request{}, asked: map[string]string{}, says: map[string]int{}}
	w.step(names)
	for range steps {
		w.pass(gaps[pick(len(gaps))] * time.Millisecond)
		w.act()
	}
	if !w.began.IsZero() {
		w.speak()
	}
	w.step(msg.Heard{Began: w.now, Ended: w.now, Echo: "the final result of any partial one"})
	w.pass(24 * time.Hour)
	require.Zero(t, w.desk.Deadline())
	require.False(t, w.desk.Waiting())
	require.False(t, w.owed, "the round still awaits a Heard")
}

func (w *witness) act() {
	switch w.pick(12) {
	case 0, 1:
		w.requests++
		id, r := fmt.Sprint("r", w.requests), kinds[w.pick(len(kinds))]
		r.ID, r.Face, w.open[id] = id, id, &r
		w.step(consent.Opened{Request: r})
	case 2:
		id := fmt.Sprint("r", w.requests-w.pick(3))
		delete(w.open, id)
		w.step(consent.Closed{ID: id})
	case 3, 4, 5:
		if w.asked[w.question] != "" {
			w.played = w.now
		}
		delete(w.asked, w.question)
		w.step(consent.Played{Key: w.question})
	case 6:
		key := fmt.Sprint("consent-", w.pick(9))
		delete(w.asked, key)
		w.step(consent.Captioned{Key: key})
	case 7:
		w.speak()
	default:
		if w.began.IsZero() {
			w.began = w.now
			w.step(msg.Hearing{Began: w.now})
		}
		if w.pick(5) > 0 {
			w.pass(300 * time.Millisecond)
			w.speak()
		}
	}
}

// speak ends the speech that has begun or, if none has, reports speech over a voice.
func (w *witness) speak() {
	h := msg.Heard{Text: speech[w.pick(len(speech))], Sure: w.pick(8) > 0, Began: w.began, Ended: w.now, Foreign: w.pick(12) == 0}
	if w.began.IsZero() {
		h.Began, h.Over, h.Partial, h.Echo = w.now, true, w.pick(3) == 0, []string{"", "Allow it?"}[w.pick(2)]
	}
	w.began = time.Time{}
	w.heard = append(w.heard, h)
	effects := w.step(h)
	if h.Partial || h.Foreign || h.Echo != "" || h.Text == "stop" || h.Text == "wait" {
		require.Contains(w.t, effects, h, "it must reach the round at once")
	}
}

func (w *witness) pass(d time.Duration) {
	until := w.now.Add(d)
	for due := w.desk.Deadline(); !due.IsZero() && !due.After(until); due = w.desk.Deadline() {
		require.True(w.t, due.After(w.now), "a deadline must lie ahead")
		w.now = due
		w.step(consent.Tick{})
	}
	w.now = until
}

func (w *witness) step(event any) []any {
	effects := w.desk.Step(w.now, event)
	for _, effect := range effects {
		switch e := effect.(type) {
		case consent.Say:
			w.say(e)
		case consent.Unsay:
			delete(w.asked, e.Key)
		case msg.Hearing:
			w.owed = true
		case msg.Heard:
			w.owed = e.Partial
		case msg.Answer:
			require.NotNil(w.t, w.open[e.ID], "only an open request is answered, and once")
			require.Equal(w.t, w.request, e.ID, "only the request being asked is answered")
			if e.Allow {
				w.allow(e, w.open[e.ID], w.utterance())
			}
			delete(w.open, e.ID)
		}
	}
	require.Empty(w.t, w.receipt, "it was not said")
	return effects
}

func (w *witness) say(e consent.Say) {
	if w.receipt != "" {
		require.Contains(w.t, e.Text, w.receipt)
		w.receipt = ""
		return
	}
	require.NotNil(w.t, w.open[e.Face])
	w.says[e.Face]++
	require.LessOrEqual(w.t, w.says[e.Face], 4, "asking again is bounded")
	if strings.Contains(e.Text, "wants to") || strings.Contains(e.Text, "asks:") {
		require.Empty(w.t, w.asked, "one question at a time")
		w.question, w.request, w.played = e.Key, e.Face, time.Time{}
		if strings.HasSuffix(e.Text, "?") {
			w.asked[e.Key] = e.Face
		}
	}
}

// allow checks that what was said asks for just this answer.
func (w *witness) allow(a msg.Answer, r *msg.Request, said []msg.Heard) {
	if r.Question {
		require.Len(w.t, said, 1)
		require.Contains(w.t, picks, said[0].Text)
		require.Equal(w.t, msg.Answer{Face: r.Face, ID: r.ID, Allow: true, Choice: picks[said[0].Text]}, a)
		w.allows["choice"]++
		w.receipt = "You chose"
		return
	}
	always := false
	for _, h := range said {
		require.Contains(w.t, consents, h.Text)
		require.True(w.t, h.Sure)
		always = always || strings.Contains(h.Text, "always")
	}
	require.Equal(w.t, msg.Answer{Face: r.Face, ID: r.ID, Allow: true, Always: always}, a)
	if !always {
		w.allows["once"]++
		return
	}
	require.NotEmpty(w.t, r.Always)
	w.allows["always"]++
	w.receipt = "I will always allow " + r.Always
}

// utterance checks that the last utterance was whole, timely and the user's, and returns its pieces.
func (w *witness) utterance() (said []msg.Heard) {
	require.NotZero(w.t, w.played, "the action was not played")
	// Speech that begins at this very moment is after the pause.
	require.True(w.t, w.began.IsZero() || w.began.Equal(w.now), "the user is speaking")
	heard := slices.DeleteFunc(slices.Clone(w.heard), func(h msg.Heard) bool { return h.Began.Equal(w.now) })
	last := len(heard) - 1
	require.GreaterOrEqual(w.t, w.now.Sub(heard[last].Ended), pause)
	require.LessOrEqual(w.t, heard[last].Ended.Sub(w.played), 30*time.Second)
	for i := last; ; i-- {
		h := heard[i]
		said = append(said, h)
		require.True(w.t, !h.Over && !h.Partial && !h.Foreign && h.Echo == "" && h.Began.After(w.played), "%+v", h)
		// The echo of the question itself is no part of the utterance.
		for i > 0 && heard[i-1].Echo != "" && heard[i-1].Ended.Sub(w.played) <= 500*time.Millisecond {
			i--
		}
		if i == 0 || h.Began.Sub(heard[i-1].Ended) >= pause {
			return said
		}
	}
}

func TestNothingIsAllowedWithoutAWholeSureTimelyYes(t *testing.T) {
	allows := map[string]int{}
	for seed := range uint64(3000) {
		run(t, 60, allows, rand.New(rand.NewPCG(seed, 3)).IntN)
	}
	for _, kind := range []string{"once", "always", "choice"} {
		require.Greater(t, allows[kind], 30, "too few runs reach %q to show anything", kind)
	}
}

func FuzzDesk(f *testing.F) {
	f.Add([]byte{0, 0, 0, 1, 3, 1, 8, 1, 0, 1, 1})
	f.Fuzz(func(t *testing.T, dice []byte) {
		run(t, len(dice)/3, map[string]int{}, func(n int) (choice int) {
			if len(dice) > 0 {
				choice, dice = int(dice[0])%n, dice[1:]
			}
			return choice
		})
	})
}

func BenchmarkAllow(b *testing.B) {
	var desk consent.Desk
	now := start
	desk.Step(now, names)
	for b.Loop() {
		say := desk.Step(now, consent.Opened{Request: msg.Request{ID: "r", Face: "claude", Action: "run go test ./..."}, Name: "Claude"})
		desk.Step(now, consent.Played{Key: say[0].(consent.Say).Key})
		now = now.Add(2 * time.Second)
		desk.Step(now, msg.Heard{Text: "Yes, go ahead.", Sure: true, Began: now, Ended: now})
		now = desk.Deadline()
		desk.Step(now, consent.Tick{})
	}
}
