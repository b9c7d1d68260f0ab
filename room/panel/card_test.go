package panel

import (
	"errors"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"wireface/bus/msg"
	"wireface/room/panel/paneltest"
)

func TestFieldsKeepTheWholeInput(t *testing.T) {
	for input, want := range map[string][]field{
		`{"b":"x\ny","a":9007199254740993,"b":[{"c":null}]}`: {{"b", "x\ny"}, {"a", "9007199254740993"}, {"b", `[{"c":null}]`}},
		`["ls"]`: {{"input", `["ls"]`}},
		`null`:   {},
	} {
		assert.Equal(t, want, fields(gjson.Parse(input)))
	}
}

func TestCardsShowAndAnswerTheirOwnRequest(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	r.ask(request("a", "claude", "ls"), request("b", "codex", "a\u202eb\x1b\r\u200b\u00a0\U000e0041\nc é"))
	page.Wait("[data-request=b] dd", "a⟨U+202E⟩b⟨U+001B⟩⟨U+000D⟩⟨U+200B⟩⟨U+00A0⟩⟨U+E0041⟩\nc é")
	page.Wait("[data-request=b] h2", "Codex wants to run a⟨U+202E⟩b")
	assert.Equal(t, []string{"", "Holds hidden characters, shown as ⟨U+…⟩."}, page.Texts(".caution"))

	page.Click("[data-request=b] [data-answer=deny]")
	r.expect(msg.Answer{Face: "codex", ID: "b"}).Reply(nil, errors.New("That was already answered."))
	page.Wait("#problem", "already answered")
	page.Click("[data-request=a] [data-answer=allow]")
	r.accept(msg.Answer{Face: "claude", ID: "a", Allow: true})
	page.Wait("[data-request=a] [data-answer=allow]:disabled", "")
	r.ask()
	page.WaitGone("#cards")
}

func TestACardOffersWhatItsRequestDoes(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	plain, rich := request("a", "claude", "ls"), request("b", "codex", "npm test")
	rich.Always = "commands that start with npm\u200b"
	rich.Choices = []msg.Choice{{ID: "edits", Label: "<b>Accept edits</b>", Allow: true}, {ID: "never", Label: "Always deny"}}
	r.ask(plain, rich)
	page.Wait("[data-request=b] .covers", "commands that start with npm⟨U+200B⟩")
	page.Wait("[data-request=b] .caution", "hidden characters")
	assert.Equal(t, []string{"Deny", "Allow"}, page.Texts("[data-request=a] button"))

	// The room refuses each answer, so that the card stays open.
	gives := func(want msg.Answer) {
		t.Helper()
		want.Face, want.ID = "codex", "b"
		r.expect(want).Reply(nil, errors.New("Try again."))
		page.Wait("[data-request=b] fieldset:enabled", "")
	}
	page.Click("[data-answer=always]")
	gives(msg.Answer{Allow: true, Always: true})
	page.Wait("[data-choice=edits]", "<b>Accept edits</b>")
	page.Click("[data-choice=edits]")
	gives(msg.Answer{Allow: true, Choice: "edits"})

	page.Type("[data-request=b] input", "only on staging")
	assert.Equal(t, []string{"Always deny", "Deny"}, page.Texts("[data-request=b] button:enabled"), "an allow would drop the message")
	page.Click("[data-choice=never]")
	gives(msg.Answer{Choice: "never", Message: "only on staging"})
	page.Type("[data-request=b] input", "!")
	page.Wait("[data-request=b] [data-answer=deny][aria-disabled=false]", "")
	page.Enter()
	gives(msg.Answer{Message: "only on staging!"})
}

func TestAQuestionTakesAChoiceOrTheUsersWords(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	for id, row := range map[string]struct {
		typed, button string
		want          msg.Answer
	}{
		"choice":  {"", "[data-choice=lite]", msg.Answer{Allow: true, Choice: "lite"}},
		"words":   {"DuckDB", "[data-answer=allow]", msg.Answer{Allow: true, Message: "DuckDB"}},
		"decline": {"", "[data-answer=deny]", msg.Answer{}},
	} {
		r.ask(question(id))
		card := "[data-request=" + id + "] "
		page.Wait(card+"h2", "Claude asks: Which database?")
		page.Wait(card+"[data-answer=allow]:disabled", "Answer")
		page.Type(card+"input", row.typed)
		page.Click(card + row.button)
		row.want.Face, row.want.ID = "claude", id
		r.accept(row.want)
	}
}

func TestNoButtonWorksUntilItHasStoodStill(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	page.Do(chromedp.Evaluate[chromedp.Void](`performance.now = () => 0`))
	rich := request("a", "codex", "ls")
	rich.Always = "ls"
	r.ask(rich, question("b"))
	page.Type("[data-request=b] input", "DuckDB")
	page.Enter()
	page.Do(chromedp.Evaluate[chromedp.Void](`for (const b of cards.querySelectorAll("button")) { b.disabled = false; b.click() }`))
	assert.Len(t, page.Texts("#cards button"), 7)
	page.Click("#stop")
	r.accept(msg.Stop{}) // and no answer before it
}

func TestAClickForOneCardNeverAllowsAnother(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	run := func(script string) { page.Do(chromedp.Evaluate[chromedp.Void](script)) }
	run(`window.clock = 0; performance.now = () => clock`)
	second := request("b", "codex", "rm -r src")
	r.ask(request("a", "claude", "ls"), second)
	page.Wait("[data-request=b]", "")
	const aim = `[document.querySelector("[data-answer=allow]").getBoundingClientRect()].flatMap(r => [r.x + 9, r.y + 9])`
	at := paneltest.Run(page, chromedp.Evaluate[[]float64](aim))
	click := chromedp.MouseClickXY(at[0], at[1])
	page.Do(click) // the card has only just appeared

	run(`setInterval(() => clock += window.stopped ? 0 : 1000, 10)`)
	page.Wait("[data-request=b] [aria-disabled=false]", "")
	run(`window.stopped = true`)
	r.ask(second)
	page.WaitGone("[data-request=a]")
	assert.Equal(t, at, paneltest.Run(page, chromedp.Evaluate[[]float64](aim)), "the second Allow is where the first was")
	page.Do(click)

	page.Click("#stop")
	r.accept(msg.Stop{}) // and no answer before it
	run(`window.stopped = false`)
	page.Wait("[data-request=b] [aria-disabled=false]", "")
	page.Do(click)
	r.accept(msg.Answer{Face: "codex", ID: "b", Allow: true})
}
