package panel

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/room/panel/paneltest"
)

const atEnd = `scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2`

// recordNumbers adds notices that count from first to last, and returns their texts.
func (r *room) recordNumbers(first, last int) (texts []string) {
	for n := first; n <= last; n++ {
		texts = append(texts, strconv.Itoa(n))
		r.record(msg.Event{Type: msg.Noted, Text: strconv.Itoa(n)})
	}
	return texts
}

func TestRosterRoundsAndCaption(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	r.change(func(roster *msg.Roster) {
		roster.Members = []msg.Member{runs("demo", msg.Member{Face: "codex", Name: "Codex", State: msg.Working, Detail: "go test", Host: true, Floor: true, Selected: true})}
		roster.Trouble = "The disk is full."
	})
	page.Wait("#roster li:only-child[data-face=codex][data-host=true][data-floor=true][data-writer=false]", "Working · go test")
	assert.Regexp(t, `(?s)Scripted.*Has the floor.*Selected.*Host`, page.Texts("#roster li")[0])

	page.Wait("#trouble", "The disk is full.")

	r.record(busyRound...)
	page.Wait(".round:last-child:has([data-late])", "You asked: Codex, why")
	assert.Equal(t, []string{"Lead", "Comment", "Conclusion"}, page.Texts("[data-round=r1][data-ended] .tag"))
	assert.Len(t, page.Texts("[data-round=r1] .line"), 8)
	page.Wait("[data-round=r2] [data-type=failed]", "signed out")
	page.WaitGone("[data-type=held] .text")
	page.Click("[data-type=held] summary")
	page.Wait("[data-type=held] .text", "open file handle")

	r.caption(msg.Floor{Face: "codex", Text: "Agreed."})
	page.Wait("#caption[data-face=codex]", "Agreed.")
	r.caption(msg.Floor{})
	page.WaitGone("#caption")

	page.Do(chromedp.EmulateViewport(340, 700))
	page.Until(`document.documentElement.scrollWidth === 340 && scroller.scrollWidth <= 340`)
}

func TestTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror="alert(1)"><script>alert(2)</script>`
	r := newRoom(t)
	for _, kind := range []msg.EventType{msg.UserSaid, msg.FaceSaid, msg.Tool, msg.Noted, "unknown"} {
		r.record(msg.Event{Type: kind, Face: markup, Name: markup, Round: markup, Text: markup})
	}
	r.ask(request("a", "claude", markup))
	r.change(func(roster *msg.Roster) { roster.Members[0].Detail = markup })
	page := r.open()
	r.caption(msg.Floor{Text: markup})
	for _, place := range []string{"[data-type=said] .text", "[data-type=unknown] .text", "#roster .detail", "#caption", ".card h2", ".card dd"} {
		page.Wait(place, markup)
	}
	assert.Empty(t, page.Texts("body img, body script"))
}

func TestConversationIsBoundedAndKeepsTheReadersPlace(t *testing.T) {
	r := newRoom(t)
	history := r.recordNumbers(1, 450)
	page := r.open()
	page.Wait(`[data-seq="450"]`, "")
	assert.Equal(t, history[450-recent:], page.Texts(".line .text"))
	page.Wait("#earlier", "wireface watch --history")

	r.recordNumbers(451, 600)
	page.Wait(`[data-seq="600"]`, "")
	assert.Len(t, page.Texts(".line"), 500)
	page.Until(atEnd)

	page.Do(chromedp.Evaluate[chromedp.Void](`scroller.scrollTop = 1000`))
	r.recordNumbers(601, 610)
	page.Wait(`[data-seq="610"]`, "")
	page.Until(`scroller.scrollTop === 1000`)
	page.Click("#latest")
	page.Until(atEnd)
}

func TestMessageBox(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	page.Type("#message", "one")
	page.Enter(kb.ModifierShift)
	page.Type("#message", "two")
	page.Enter()
	page.Enter()
	r.expect(msg.Say{Text: "one\ntwo"}).Reply(nil, errors.New("Nobody is here."))
	page.Wait("#problem", "Nobody is here.")
	page.Until(`message.value === "one\ntwo"`)

	page.Enter()
	call := r.expect(msg.Say{Text: "one\ntwo"})
	page.Type("#message", "three")
	call.Reply(msg.Said{}, nil)
	page.Until(`message.value === "three" && problem.hidden`)

	page.Say("codex", "!")
	r.accept(msg.Say{Text: "three!", To: "codex"})
	r.change(func(roster *msg.Roster) { roster.Members = roster.Members[:1] })
	page.Until(`to.selectedOptions[0].text === "Codex (left)"`)
	page.Click("#stop")
	r.accept(msg.Stop{})
}

func TestMicrophone(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	voice := func(listening bool, status msg.VoiceStatus) {
		r.change(func(roster *msg.Roster) { roster.Listening, roster.Voice = listening, status })
	}
	page.Click("#microphone[data-state=ready]")
	r.accept(msg.Listen{On: false})
	voice(false, msg.VoiceStatus{Microphone: msg.Off})
	page.Click("#listen")
	r.accept(msg.Listen{On: true})

	for want, status := range map[string]msg.VoiceStatus{
		"Starting":         {Microphone: msg.Starting},
		"Downloading 42%":  {Microphone: msg.Downloading, Download: 42},
		"Room ops has it.": {Microphone: msg.Elsewhere, MicrophoneNote: "Room ops has it."},
		"Plug one in.":     {Microphone: msg.Unavailable, MicrophoneNote: "Plug one in."},
		"Captions only.":   {Microphone: msg.Ready, Speaker: msg.Unavailable},
	} {
		voice(true, status)
		page.Wait(fmt.Sprintf("#microphone[data-state=%s][aria-checked=true]", status.Microphone), "")
		page.Wait("#microphone, .note", want)
	}
}

func TestAPageOutlivesItsHost(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	want := r.recordNumbers(1, 50)
	r.changeHost()
	want = append(want, r.recordNumbers(51, 100)...)
	page.Wait("#lost", "Connection lost")
	page.Type("#message", "still there?")
	page.Enter()
	page.Wait("#problem", "did not answer")

	r.startPanel()
	want = append(want, r.recordNumbers(101, 150)...)
	page.Wait(`[data-seq="150"]`, "")
	assert.Equal(t, want, page.Texts(".line .text"))
	page.WaitGone("#lost")
	require.Empty(t, r.calls)
	page.Enter()
	r.accept(msg.Say{Text: "still there?"})

	page.Do(chromedp.Reload())
	page.Wait(`[data-seq="150"]`, "")
	assert.Equal(t, want, page.Texts(".line .text"))
}

func TestALockedPageOpensWithANewLink(t *testing.T) {
	r := newRoom(t)
	used := r.panel.Link()
	require.True(t, r.panel.keys.redeem(used[len("http://"+r.panel.addr+"/#"):]))
	page := paneltest.Open(t, used)
	openLink := func() {
		page.Do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("location.href = %q", r.panel.Link())))
		page.Wait("#roster li", "Claude")
		page.Until(`location.hash === ""`)
	}
	page.Wait("#locked", "has been used")
	page.Wait("#locked", "wireface panel")
	openLink()

	r.newRun()
	page.Wait("#locked", "earlier run")
	openLink()
}

func TestAHiddenTabCatchesUp(t *testing.T) {
	r := newRoom(t)
	page := r.open()
	hide := func(hidden bool) {
		page.Do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %t, configurable: true});
			document.dispatchEvent(new Event("visibilitychange"))`, hidden)))
	}
	r.recordNumbers(1, 5)
	page.Wait(`[data-seq="5"]`, "")
	hide(true)
	missed := r.recordNumbers(6, 450)
	hide(false)
	page.Wait(`[data-seq="450"]`, "")
	assert.Equal(t, missed[len(missed)-recent:], page.Texts(".line .text"))
}
