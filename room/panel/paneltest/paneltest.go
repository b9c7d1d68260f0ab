// Package paneltest drives the panel in a real Chromium.
//
// These parts of the page are stable, for tests to select:
//
//	body[data-connection]       connecting, live, lost or locked
//	#roster li[data-face]       with data-agent and data-state, and data-host, data-floor, data-writer and
//	                            data-selected, which are "true" or "false"
//	#conversation [data-seq]    a line, with data-type and, where they apply, data-face, data-role and
//	                            data-late; its words are in .text
//	#conversation [data-round]  a round, with data-ended once it has
//	#cards [data-request]       with data-face, an input for a message, and the buttons [data-answer] (allow,
//	                            always, deny) and [data-choice=ID]
//	#microphone[data-state]     off, starting, downloading, ready, stopping, elsewhere or unavailable
//	#listen, #caption, #message, #to, #send, #stop, #problem
package paneltest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience is how long any one step may take.
const patience = time.Minute

// Page is a tab in a browser of its own. A step that fails or runs out of time ends the test.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Open starts Chromium for the length of the test and opens a link. The test fails if the page
// throws an exception or breaks its security policy. It is skipped under -short or without Chromium.
func Open(t testing.TB, link string) *Page {
	t.Helper()
	if testing.Short() {
		t.Skip("needs chromium, which -short leaves out")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.WindowSize(1200, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx), "cannot start chromium")

	p := &Page{t: t, ctx: ctx}
	p.watchConsole()
	p.Do(chromedp.Navigate(link))
	return p
}

func (p *Page) watchConsole() {
	ctx, stop := context.WithCancel(p.ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == chromedp.ConsoleException || m.Source == "security" {
				p.t.Errorf("the page reported: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	}()
	p.t.Cleanup(func() {
		stop()
		<-done
	})
}

// Run runs any chromedp action on the page and returns its result.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(p.t, err)
	return result
}

// Do runs chromedp actions that have no result.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Run(p, chromedp.Steps(steps...))
}

// Until waits for a JavaScript expression to be true.
func (p *Page) Until(condition string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !Run(p, chromedp.Evaluate[bool]("Boolean("+condition+")")); {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nThe page shows:\n%.4000s", condition, strings.Join(p.Texts("body"), ""))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Wait waits until a visible element matches a CSS selector and holds text, which may be empty.
func (p *Page) Wait(selector, text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%s.some(e => e.checkVisibility() && e.textContent.includes(%s))", all(selector), quote(text)))
}

// WaitGone waits until no visible element matches a CSS selector.
func (p *Page) WaitGone(selector string) {
	p.t.Helper()
	p.Until(all(selector) + ".every(e => !e.checkVisibility())")
}

// Texts returns the text of every element that matches a CSS selector now.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[[]string](all(selector)+".map(e => e.innerText)"))
}

// Click waits for an element to be visible and enabled, and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Wait(selector, "")
	// A scroll disables Allow for a moment, which shows by the second frame.
	p.Do(chromedp.Evaluate[chromedp.Void](all(selector)+`[0].scrollIntoView({block: "nearest"});
		new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`, chromedp.EvalAwaitPromise))
	p.Wait(":is("+selector+"):not(:disabled, [aria-disabled=true])", "")
	at := Run(p, chromedp.Evaluate[struct{ X, Y float64 }](all(selector)+
		".map(e => e.getBoundingClientRect()).map(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))[0]"))
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
}

// Type presses keys in an element. For the Enter key, use Enter.
func (p *Page) Type(selector, keys string) {
	p.t.Helper()
	p.Wait(selector, "")
	p.Do(chromedp.Evaluate[chromedp.Void](all(selector)+"[0].focus()"), chromedp.KeyEvent(keys))
}

// Enter presses the Enter key. Unlike chromedp's own, it types no line break if the page takes the key.
func (p *Page) Enter(modifiers ...chromedp.Modifier) {
	p.t.Helper()
	key := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13}
	chromedp.KeyModifiers(modifiers...)(&key)
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, key)
		return err
	}))
}

// Say sends a message through the message box, to a face or, if that is empty, to the room.
func (p *Page) Say(face, text string) {
	p.t.Helper()
	p.Wait("[data-connection=live]", "")
	p.Until(fmt.Sprintf("%s.some(o => o.value === %s && (o.selected = true))", all("#to option"), quote(face)))
	p.Type("#message", text)
	p.Click("#send")
}

func all(selector string) string { return "[...document.querySelectorAll(" + quote(selector) + ")]" }

// quote writes a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
