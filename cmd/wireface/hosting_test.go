//go:build linux

package main_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
)

func hostOf(t testing.TB, roster []msg.Member) msg.Member {
	t.Helper()
	hosts := slices.DeleteFunc(slices.Clone(roster), func(m msg.Member) bool { return !m.Host })
	require.Len(t, hosts, 1)
	return hosts[0]
}

func TestTenFacesAtOnceMakeOneRoomThatOutlivesNineHosts(t *testing.T) {
	d := newDesk(t)
	faces := map[string]*process{}
	for i := range 10 {
		d.profile(fmt.Sprint("face-", i), silentDemo)
	}
	for i := range 10 {
		name := fmt.Sprint("face-", i)
		faces[name] = d.start(nil, "--face", name, "--room", []string{"team", "TEAM"}[i%2], "--headless")
	}
	roster := d.awaitRoster(10)
	w := d.watch()
	for len(roster) > 1 {
		require.Equal(t, len(roster)+1, strings.Count(d.run("say", "--json", "hello"), `"type":"said"`))
		if host := faces[hostOf(t, roster).Face]; len(roster)%2 == 0 {
			host.kill()
		} else {
			require.Zero(t, host.quit())
		}
		roster = d.awaitRoster(len(roster) - 1)
		w.until(msg.Hosting)
	}

	events := w.events()
	for i, e := range events {
		require.EqualValues(t, i+1, e.Seq, "the watcher misses and repeats nothing")
	}
	require.Len(t, said(events), 11+10+9+8+7+6+5+4+3)
	require.Zero(t, faces[roster[0].Face].quit())
	require.Zero(t, w.wait(), "watch ends with the room")
}

func TestAFaceThatDiesLeavesAndCanComeBack(t *testing.T) {
	d := newDesk(t)
	d.demoRoom("atlas", "nova")[1].kill()
	require.Equal(t, "atlas", d.awaitRoster(1)[0].Face)
	require.Contains(t, d.run("say", "Nova, are you there?"), "Nova has left the room.")
	d.face("nova", nil)
	require.Contains(t, d.run("say", "Nova, are you there?"), "Nova: I am a scripted demo")
}

func TestAnOpenRequestAndItsSaySurviveTheHost(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas", "nova")[0]
	say := d.start(nil, "say", "Nova, ask me for permission.")
	before := d.awaitRequest()
	atlas.kill()
	d.awaitRoster(1)
	require.Equal(t, before, d.awaitRequest())
	d.run("permissions", "deny", "nova", "--message", "Not now")
	require.Zero(t, say.wait())
	require.Equal(t, 1, strings.Count(say.stdout.String(), "Nova (late): You denied it"), say.stdout.String())
}

func TestTheTranscriptSurvivesTheLastFace(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas")[0]
	d.run("say", "Remember this.")
	atlas.kill()
	d.face("atlas", nil)
	require.Contains(t, said(d.watch().until(msg.RoundEnd))[0], "Remember this.")
}

func TestAFrozenHostIsShownUntilItWakes(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for pings to go unanswered")
	}
	d := newDesk(t)
	faces := d.demoRoom("atlas", "nova")
	faces[0].signal(syscall.SIGSTOP)
	require.Contains(t, d.refused("roster"), "frozen")
	d.eventually("the other face says so", func() bool { return strings.Contains(faces[1].stderr.String(), "frozen") })

	faces[0].signal(syscall.SIGCONT)
	d.eventually("and says when it is over", func() bool { return strings.Contains(faces[1].stderr.String(), "has a host again") })
	require.Equal(t, "atlas", hostOf(t, d.awaitRoster(2)).Face)
	require.Contains(t, d.run("say", "Nova, hello"), "Nova: That was one round")
}
