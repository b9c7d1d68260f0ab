//go:build linux

package main_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
	"wireface/voice/voicetest"
)

// withVoice gives the desk a virtual microphone and speaker, and a wireface with the voice service beside it.
func (d *desk) withVoice() *voicetest.Rig {
	rig, bin := voicetest.Start(d.t), d.t.TempDir()
	d.program, d.env = filepath.Join(bin, "wireface"), append(d.env, rig.Env...)
	require.NoError(d.t, os.Link(program, d.program))
	require.NoError(d.t, os.Symlink(string(rig.Helper), filepath.Join(bin, "wireface-voice")))
	return rig
}

// requireHeard checks that a recording, as the program transcribes it, has these words in this order and no pass.
func (d *desk) requireHeard(recording string, words ...string) {
	d.t.Helper()
	_, text, _ := strings.Cut(strings.ToLower(d.run("transcribe", recording)), "\t")
	require.Regexp(d.t, strings.Join(words, ".*"), text)
	require.NotContains(d.t, text, "pass")
}

func count(events []msg.Event, kind msg.EventType) int {
	return len(slices.DeleteFunc(slices.Clone(events), func(e msg.Event) bool { return e.Type != kind }))
}

func TestASpokenQuestionGetsASpokenRoundFromThreeRealAgents(t *testing.T) {
	d := newDesk(t)
	rig := d.withVoice()
	rig.Echo(t, 120*time.Millisecond, 0.3) // on speakers, so the room hears itself
	claude := d.realFace("claude", byRole("", "We should **also** write a test for the window.", ""), "--listen")
	codex := d.realFace("codex", byRole("I think the garden is ready.", "", "Then we can finish the kitchen."))
	opencode := d.realFace("opencode", func(c *agenttest.Call) {
		if strings.Contains(c.Prompt, "anything else") {
			c.Say("Nothing to add. PA", "SS")
		} else {
			c.Say("Remember to update the ", "library first.")
		}
	})
	w := d.watch()
	w.until(msg.Listening)

	stop := rig.Record(t)
	rig.Say(t, "Codex, what do you think?")
	require.Equal(t, []string{
		"codex lead: I think the garden is ready.",
		"claude comment: We should **also** write a test for the window.",
		"opencode comment: Remember to update the library first.",
		"codex conclude: Then we can finish the kitchen.",
	}, said(w.until(msg.RoundEnd)))
	d.requireHeard(stop(), "garden", "window", "library", "kitchen")
	require.Contains(t, opencode.model.Prompts()[0], "[Claude]: We should")
	require.Len(t, slices.Concat(claude.model.Prompts(), codex.model.Prompts(), opencode.model.Prompts()), 4)

	stop = rig.Record(t)
	d.run("say", "Codex, is there anything else?")
	d.requireHeard(stop(), "garden", "window", "kitchen")
	require.Equal(t, 1, count(w.until(msg.RoundEnd), msg.Passed))
	require.Equal(t, 2, count(w.events(), msg.UserSaid), "the room's own voices started nothing")

	page := d.panel()
	for _, face := range agenttest.Names[:3] {
		page.Wait("[data-face="+face+"][data-state=idle][data-agent="+face+"]", "")
	}
}

func TestTheHostIsKilledMidRoundAndTheNextQuestionIsAnswered(t *testing.T) {
	d := newDesk(t)
	rig := d.withVoice()
	finish := make(chan struct{})
	claude := d.realFace("claude", byRole("", "PASS", ""), "--listen")
	codex := d.realFace("codex", func(c *agenttest.Call) {
		if strings.Contains(c.Prompt, "comment") {
			c.Say("PASS")
			return
		}
		c.Wait(finish)
		c.Say("The garden is ready now.")
	})
	d.realFace("opencode", byRole("The window is open.", "PASS", ""))
	w := d.watch()
	w.until(msg.Listening)

	rig.Say(t, "Codex, what do you think?")
	d.eventually("Codex is at work", func() bool { return len(codex.model.Prompts()) == 1 })
	claude.kill()
	require.Equal(t, 1, count(w.until(msg.Listening), msg.RoundEnd), "the round ends, and the microphone comes back")
	d.awaitRoster(2)

	stop := rig.Record(t)
	close(finish)
	require.Equal(t, []string{"codex lead: The garden is ready now."}, said(w.until(msg.FaceSaid)))
	require.Len(t, codex.model.Prompts(), 1, "its work went on, and it was not asked again")
	d.awaitMember("codex", "has spoken", func(m msg.Member) bool { return m.State == msg.Idle })
	d.requireHeard(stop(), "garden")

	stop = rig.Record(t)
	rig.Say(t, "Open Code, what do you think?")
	require.Equal(t, []string{"opencode lead: The window is open."}, said(w.until(msg.RoundEnd)))
	d.requireHeard(stop(), "window")
}

func TestPermissionsAndStopWorkByVoice(t *testing.T) {
	d := newDesk(t)
	rig := d.withVoice()
	d.profile("atlas", `{"backend": {"type": "demo"}}`)
	d.face("atlas", nil, "--listen")
	w := d.watch()
	w.until(msg.Listening)

	for _, answer := range [][2]string{{"No, do not run that.", "You denied it"}, {"Yes, go ahead.", "You allowed it"}} {
		say := d.start(nil, "say", "Ask me for permission.")
		d.awaitMember("atlas", "asks aloud", func(m msg.Member) bool { return m.State == msg.Speaking })
		d.awaitMember("atlas", "has asked", func(m msg.Member) bool { return m.State == msg.Asking })
		// As a person would, say it again if it was taken for echo. The silences let a yes take effect.
		quiet := make([]float32, 2*voicetest.Rate)
		for try := 0; try < 3 && len(list[msg.Request](d, "permissions", "ls")) > 0; try++ {
			rig.Play(t, slices.Concat(quiet, rig.Synthesise(t, answer[0]), quiet))
		}
		require.Zero(t, say.wait())
		require.Contains(t, say.stdout.String(), answer[1])
	}

	say := d.start(nil, "say", strings.Repeat("One more long line for the voice to read. ", 3))
	d.awaitMember("atlas", "speaks", func(m msg.Member) bool { return m.State == msg.Speaking })
	rig.Say(t, "Stop.")
	require.Zero(t, say.wait())
	require.Contains(t, say.stdout.String(), "- Stopped")
}

func TestWithNoSoundDevicesTheRoomSaysWhyOnceAndGoesOn(t *testing.T) {
	d := newDesk(t)
	d.withVoice().StopServer()
	d.profile("atlas", `{"backend": {"type": "demo"}}`)
	atlas := d.face("atlas", nil, "--listen")
	for range 2 {
		require.Contains(t, d.run("say", "hello"), "You said: hello")
	}
	for _, device := range []string{"microphone", "speaker"} {
		d.eventually("it names the "+device, func() bool { return strings.Count(atlas.stdout.String(), "The "+device+" cannot be used") == 1 })
	}
}

// BenchmarkMicrophone times how soon a room of three listens again after the death of its host.
func BenchmarkMicrophone(b *testing.B) {
	d := newDesk(b)
	d.withVoice()
	faces := map[string]*process{}
	for _, name := range []string{"atlas", "nova", "jupiter"} {
		d.profile(name, `{"backend": {"type": "demo"}}`)
		faces[name] = d.face(name, nil, "--listen")
	}
	w := d.watch()
	w.until(msg.Listening)
	measure(b, 10, func() time.Duration {
		host, killed := hostOf(b, d.awaitRoster(3)).Face, time.Now()
		faces[host].kill()
		events := w.until(msg.Listening)
		faces[host] = d.face(host, nil)
		return events[len(events)-1].Time.Sub(killed)
	})
}
