//go:build linux

package main_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/room/panel/paneltest"
)

func (d *desk) panel() *paneltest.Page {
	return paneltest.Open(d.t, strings.TrimSpace(d.run("panel", "--url")))
}

func TestThePanelDrivesRealFacesThroughAChangeOfHost(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas", "nova", "jupiter")[0]
	page := d.panel()
	page.Wait(`[data-face=atlas][data-host=true]`, "Atlas")
	page.Wait(`[data-face=jupiter][data-state=idle]`, "Jupiter")

	page.Say("nova", "What is <b>this</b>?")
	page.Wait(`[data-type=said][data-face=nova][data-role=lead]`, "You said: What is <b>this</b>?")
	page.Wait(`[data-type=said][data-face=nova][data-role=conclude]`, "That was one round")

	atlas.kill()
	page.Wait(`[data-host=true]:not([data-face=atlas])`, "")
	page.Say("jupiter", "Ask me for permission.")
	page.Wait(`[data-request]`, "echo hello")
	page.Click(`[data-request] [data-answer=deny]`)
	page.Wait(`[data-type=said][data-face=jupiter]`, "You denied it")
	require.Len(t, page.Texts(`[data-type=heard]`), 2)
}
