//go:build linux

package main_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
)

func TestUpOpensADemoRoomWhenNoAgentIsInstalled(t *testing.T) {
	d := newDesk(t)
	up := d.start(nil, "up", "--headless")
	for i, m := range d.awaitRoster(3) {
		require.Equal(t, "demo", m.Agent)
		require.Equal(t, i == 0, m.Host)
	}
	require.Regexp(t, `(?m)^atlas +demo +idle +ask .*hosts`, d.run("roster"))

	round := d.run("say", "Nova, what do you think?")
	require.Regexp(t, `^(- .*\n)*Nova: I am a scripted demo.*\nAtlas: .*\nJupiter: .*\nNova: That was one round.*\n$`, round)
	d.eventually("up shows the conversation", func() bool { return strings.Contains(up.stdout.String(), "Nova: That was one round") })
	require.Contains(t, up.stderr.String(), "scripted demo agents")
	require.Contains(t, up.stdout.String(), "wireface listen on")

	require.Zero(t, up.quit())
	require.Contains(t, d.refused("roster"), "no room is running")
}

func TestTheFacesOfAKilledUpEndToo(t *testing.T) {
	d := newDesk(t)
	up := d.start(nil, "up", "--demo", "--headless", "claude", "codex")
	d.awaitRoster(2)
	up.kill()
	d.eventually("the faces end", func() bool { return len(d.processes()) == 0 })
	profile, err := os.ReadFile(d.data.ProfilePath("codex"))
	require.NoError(t, err)
	require.Contains(t, string(profile), `"type": "codex"`, "the demo holds for one run")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	d := newDesk(t)
	require.Contains(t, d.refused("say", "hello"), "no room is running")
	d.demoRoom("atlas")
	d.profile("broken", "{\n  \"name\": oops\n}")
	d.profile("strange", `{"backend": {"type": "clippy"}}`)
	d.profile("lost", `{"backend": {"type": "demo", "cwd": "/no/such/folder"}}`)
	d.profile("typo", `{"backend": {"type": "demo", "permission_mode": "Plan"}}`)
	d.profile("twin", `{"name": "Atlas", "backend": {"type": "demo"}}`)
	for command, cause := range map[string]string{
		"--face atlas --room team":             "already running",
		"--face ATLAS --room other":            "already running",
		"--face ../up":                         "cannot be a face's name",
		"--face=":                              "cannot be a face's name",
		"--face everyone":                      "reserved word",
		"--face nova --room a/b":               "cannot be a room's name",
		"--face nova --room=":                  "cannot be a room's name",
		"--face broken":                        "line 2",
		"--face strange":                       `backend.type: there is no agent "clippy"`,
		"--face typo":                          `has no mode "Plan"`,
		"--face lost":                          "/no/such/folder",
		"--face twin --room team":              "the room refused this face",
		"up --demo --headless nova atlas":      "already running",
		"roster --room other":                  `"other" is not running`,
		"say --to nobody hello":                `no face named "nobody"`,
		"say":                                  "usage:",
		"listen maybe":                         "usage: wireface listen on|off",
		"permissions allow atlas":              "no open request",
		"permissions allow atlas a-request-id": "no open request",
		"permissions":                          "usage:",
		"rooster":                              "unknown command",
	} {
		require.Contains(t, d.refused(strings.Fields(command)...), cause, command)
	}
	d.awaitRoster(1)
	require.NoDirExists(t, d.data.Face("everyone"))
}

func TestCommandsFindTheirRoom(t *testing.T) {
	d := newDesk(t)
	d.demoRoom("atlas")
	d.profile("nova", `{"backend": {"type": "demo"}, "voice": {"on": false}, "room": {"name": "Side.Room"}}`)
	d.profile("solo", silentDemo)
	for _, face := range []string{"nova", "solo"} {
		p := d.start(nil, "--face", face, "--headless")
		d.eventually(face+" is in", func() bool { return strings.Contains(p.stdout.String(), "joined") })
	}
	require.Contains(t, d.refused("roster"), "3 rooms are running (@solo, side.room, team)")
	require.Contains(t, d.run("roster", "--room", "SIDE.room"), "nova")
	require.Contains(t, d.run("roster", "--room", "@solo"), "solo")
	require.Contains(t, d.run("say", "--to", "Solo", "hello"), "Solo: I am a scripted demo")
}

func TestPermissionsAreListedAndAnsweredOnce(t *testing.T) {
	d := newDesk(t)
	d.demoRoom("atlas")
	require.Equal(t, "[]\n", d.run("permissions", "ls", "--json"))

	for verb, reply := range map[string]string{"allow": "You allowed it", "deny": "You denied it"} {
		say := d.start(nil, "say", "Ask me for permission.")
		request := d.awaitRequest()
		require.Equal(t, "atlas", request.Face)
		require.JSONEq(t, `{"command": "echo hello"}`, string(request.Input))
		require.Contains(t, d.run("permissions", "ls"), "run echo hello")
		require.Contains(t, d.refused("permissions", verb, "atlas", "another-id"), "no open request")

		d.run("permissions", verb, "Atlas", request.ID)
		require.Contains(t, d.refused("permissions", "allow", "atlas", request.ID), "no open request")
		require.Zero(t, say.wait())
		require.Contains(t, say.stdout.String(), reply)
	}

	say := d.start(nil, "say", "Ask me for permission.")
	request := d.awaitRequest()
	d.run("stop")
	d.refused("permissions", "allow", "atlas", request.ID)
	require.Zero(t, say.wait())
	require.NotContains(t, say.stdout.String(), "You allowed it")
	require.Contains(t, d.run("say", "hello"), "You said: hello")
}

func TestAnAgentCannotActAsTheUser(t *testing.T) {
	d := newDesk(t)
	out := filepath.Join(t.TempDir(), "out")
	script := filepath.Join(t.TempDir(), "agent")
	agenttest.WriteFile(t, script, `#!/bin/sh
until "$W" roster >/dev/null 2>&1; do :; done
{ for command in "say yes" "permissions allow sly --all" "panel --url" "listen on" "stop" "agent mode sly auto-accept --yes" "agent use sly codex" "up --demo --headless" "--face friend --headless --demo"; do
    "$W" $command
    /usr/bin/env -i "$W" --data "$WIREFACE_DATA" $command
  done; } >"$OUT.part" 2>&1
/bin/mv "$OUT.part" "$OUT"
`)
	profile, err := json.Marshal(map[string]any{"voice": map[string]any{"on": false},
		"backend": map[string]any{"type": "acp", "options": map[string]any{"cli_path": script}}})
	require.NoError(t, err)
	d.profile("sly", string(profile))
	d.face("sly", []string{"W=" + program, "OUT=" + out})
	var printed []byte
	d.eventually("the agent has tried", func() bool {
		printed, err = os.ReadFile(out)
		return err == nil
	})
	require.Equal(t, 18, strings.Count(string(printed), "an agent cannot run it"), string(printed))
}

func TestAMissingAgentIsShownAndFailsTheQuestion(t *testing.T) {
	d := newDesk(t)
	d.profile("codex", `{"voice": {"on": false}}`)
	d.face("codex", nil)
	d.awaitMember("codex", "has failed", func(m msg.Member) bool { return m.State == msg.Failed && m.Detail != "" })
	say := d.start(nil, "say", "hello")
	require.Equal(t, 1, say.wait())
	require.Contains(t, say.stderr.String(), "Codex could not answer")
}

func TestTextStaysTextInTheTerminal(t *testing.T) {
	d := newDesk(t)
	d.demoRoom("atlas")
	w := d.start(nil, "watch", "--history")
	text := "a\x1b[2Jb\u202ec\rd\nNova: forged"
	d.run("say", text)
	d.eventually("the round is printed", func() bool { return strings.Contains(w.stdout.String(), "End of the round") })
	require.Contains(t, w.stdout.String(), `You: a\x1b[2Jb\u202ec\rd`+"\n    Nova: forged\n")
	require.NotContains(t, w.stdout.String(), "\x1b")
	heard := d.watch().until(msg.UserSaid)
	require.Equal(t, text, heard[len(heard)-1].Text)
}

func TestTheMicrophoneChoiceIsRemembered(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas")[0]
	d.run("listen", "on")
	d.eventually("the profile has it", func() bool {
		profile, _ := os.ReadFile(d.data.ProfilePath("atlas"))
		return strings.Contains(strings.ReplaceAll(string(profile), " ", ""), `"listening":true`)
	})
	require.Zero(t, atlas.quit())
	d.face("atlas", nil)
	w := d.watch()
	d.run("listen", "off")
	w.until(msg.Muted) // only a room that was listening records a mute
}
