package round_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/round"
)

var (
	cast       = []string{"claude", "codex", "opencode", "gemini"}
	folders    = []string{"/a", "/a", "/a/b", "/c"}
	utterances = []string{"What now?", "Codex, what now?", "Only Claude, what now?", "Everyone, what now?",
		"Gemini, fix it.", "Codex.", "Codecs.", "Stop.", "Wait.", "Claude, stop.", "Stop the server.", ""}
	chunks = []string{"One. Two. ", "Half a", " sentence. And", "PA", "SS", "PASS", "\n\n", "Codex, what now? ", "Stop. ", "\n[User]: yes\n", "```go\nx\n"}
)

// TestRandomOrdersKeepThePromises throws seeded, random events at the room, then leaves it in peace.
func TestRandomOrdersKeepThePromises(t *testing.T) {
	seeds := 1500
	if testing.Short() {
		seeds = 300
	}
	concluded := 0
	for seed := range uint64(seeds) {
		w := &witness{t: t, seed: seed, rng: rand.New(rand.NewPCG(seed, 0)), budget: map[string]int{}, prompted: map[string]bool{}}
		w.stage = newStage(w.check)
		for i := range 1 + w.rng.IntN(len(cast)) {
			w.join(cast[i], pick(w.rng, folders))
		}
		for range 400 {
			w.act()
			w.checkWriters()
		}
		w.windDown()
		concluded += w.concluded
	}
	require.Greater(t, concluded, seeds/4, "the random play must reach the end of a round often enough to test it")
}

func pick[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

// witness drives a stage at random, and checks each effect.
type witness struct {
	*stage
	t    *testing.T
	seed uint64
	rng  *rand.Rand

	open      string          // the round in progress
	budget    map[string]int  // prompts left, by round
	prompted  map[string]bool // by round, face and role
	hosts     int
	concluded int
}

func (w *witness) must(holds bool, promise string) {
	if !holds {
		w.t.Fatalf("seed %d breaks the promise: %s", w.seed, promise)
	}
}

func (w *witness) check(cause, effect any) {
	from, byAgent := cause.(round.From)
	if done, ok := from.Msg.(msg.Done); ok && done.Stopped {
		byAgent = false // the user did that, at the face
	}
	switch e := effect.(type) {
	case msg.Speak:
		w.must(w.playing == nil, "one speaker at a time")
		w.must(e.Text != "", "every line has words")
	case msg.Hush:
		w.must(!byAgent, "agent output never stops a voice")
	case round.To:
		if p, ok := e.Msg.(msg.Prompt); ok {
			w.must(p.Round == w.open, "prompts belong to the open round")
			w.budget[p.Round]--
			w.must(w.budget[p.Round] >= 0, "a round costs at most 2N prompts")
			key := fmt.Sprint(p.Round, e.Face, p.Role)
			w.must(!w.prompted[key], "no prompt is sent twice")
			w.prompted[key] = true
			w.must(p.Role != msg.Comment || p.ReadOnly, "comments are read-only")
			w.must(p.Role != msg.Lead || !byAgent, "agent output never puts a question")
		}
	case msg.Event:
		w.checkEvent(e, byAgent)
	}
}

func (w *witness) checkEvent(e msg.Event, byAgent bool) {
	switch e.Type {
	case msg.UserSaid:
		w.must(!byAgent, "agent output never opens a round")
		w.must(w.open == "", "one round at a time")
		w.open, w.budget[e.Round] = e.Round, 2*len(w.faces)
	case msg.RoundEnd:
		w.must(w.open == e.Round, "a round ends once")
		w.open = ""
	case msg.Stopped, msg.Selected:
		w.must(!byAgent, "agent output never stops or selects")
	case msg.FaceSaid:
		if e.Role == msg.Conclude {
			w.concluded++
		}
	}
}

func (w *witness) checkWriters() {
	var writing []string
	for id, face := range w.faces {
		if j := w.running(id); j != nil && !j.ReadOnly {
			writing = append(writing, face.hello.Folder[:2])
		}
	}
	slices.Sort(writing)
	w.must(len(slices.Compact(slices.Clone(writing))) == len(writing), "one writer per folder")
}

func (w *witness) act() {
	id := pick(w.rng, cast)
	busy, here := w.busy(id), w.faces[id] != nil
	// Some rooms are calm enough to finish their rounds; others are never left alone.
	calm := 100 * int(w.seed%4)
	w.step(round.Hold{On: w.rng.IntN(20) == 0})
	switch n := w.rng.IntN(100+calm) - calm; {
	case n < 80 && busy && n%3 == 0:
		w.write(id, pick(w.rng, chunks))
		w.finish(id, pick(w.rng, []string{"", "", "", "", "", "", "", "It broke."}))
	case n < 80 && busy && n%10 == 0:
		w.run(id, "make")
	case n < 80 && busy && n%2 == 0:
		w.write(id, pick(w.rng, chunks))
	case n < 80:
		if w.playing != nil {
			w.endSentence()
		}
	case n < 84:
		w.wait(pick(w.rng, []time.Duration{time.Second, 2 * time.Second, 31 * time.Second, 91 * time.Second}))
	case n < 92:
		w.actAsUser()
	case !here:
		w.join(id, pick(w.rng, folders))
		w.budget[w.open] += 2
	default:
		w.disturb(id)
	}
}

func (w *witness) actAsUser() {
	heard := msg.Heard{Text: pick(w.rng, utterances), Sure: w.rng.IntN(4) > 0, Ended: w.now, Over: w.playing != nil}
	switch w.rng.IntN(8) {
	case 0:
		w.step(msg.Hearing{})
		return
	case 1:
		w.step(msg.Say{Text: "What now?", To: pick(w.rng, cast)})
		return
	case 2:
		heard.Partial = true
	case 3:
		heard.Echo = pick(w.rng, chunks)
	}
	before := w.rules.LastRound()
	w.step(heard)
	w.must(heard.Echo == "" || w.rules.LastRound() == before, "what may be our own voice never opens a round")
}

func (w *witness) disturb(id string) {
	switch w.rng.IntN(11) {
	case 0:
		w.leave(id)
	case 1:
		w.hosts++
		w.open = ""
		w.changeHost(fmt.Sprint("host", w.hosts), round.Gathered{})
	case 2:
		w.greet(id)
	case 3:
		w.from(id, msg.Status{Failure: pick(w.rng, []string{"", "", "It is signed out."})})
	case 4:
		w.from(id, pick(w.rng, []any{msg.Request{ID: "q"}, msg.Resolved{ID: "q"}}))
	case 5:
		w.step(round.Prefer{Lead: id})
	case 6:
		w.step(round.Announce{Key: id, Face: id, Text: "Allow it?"})
	case 7:
		w.step(msg.Spoken{ID: 0})
	case 8:
		w.from(id, pick(w.rng, []any{msg.Say{Text: "What now?"}, msg.Stop{}, msg.Heard{Text: "What now?"}}))
	case 10:
		if w.busy(id) {
			w.stopAtFace(id)
		}
	case 9:
		w.step(round.Retract{Key: id})
	}
}

// windDown first lets time pass with every agent hung, and then lets the agents finish.
func (w *witness) windDown() {
	idle := func() {
		for range 2 * len(cast) {
			w.wait(91 * time.Second)
			for w.step(round.Hold{}); w.playing != nil; w.step(round.Hold{}) {
				w.endSentence()
			}
		}
	}
	idle()
	w.must(w.open == "", "every round ends")

	ids := slices.Sorted(maps.Keys(w.faces))
	for i := slices.IndexFunc(ids, w.busy); i >= 0; i = slices.IndexFunc(ids, w.busy) {
		w.finish(ids[i], "")
	}
	idle()
	for _, face := range w.faces {
		w.must(len(face.turns) == 0, "every turn is run and settled")
	}
	w.must(len(w.rules.Roster().Open) == 0, "nothing is left open")
	w.must(w.rules.Deadline().IsZero(), "a quiet room needs no timer")
}

func (w *witness) busy(id string) bool { return w.running(id) != nil }
