//go:build linux

package main_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"wireface/bus/msg"
)

func TestAnAllowThatFailedOnAFrozenFaceIsNotAppliedWhenItWakes(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for an answer to expire")
	}
	d := newDesk(t)
	nova := d.demoRoom("atlas", "nova")[1]
	d.start(nil, "say", "Only Nova, ask me for permission.")
	request := d.awaitRequest()
	nova.signal(syscall.SIGSTOP)
	require.Contains(t, d.refused("permissions", "allow", "nova"), "nova")
	nova.signal(syscall.SIGCONT)

	d.eventually("the request can still be denied", func() bool { return d.start(nil, "permissions", "deny", "nova", request.ID).wait() == 0 })
	require.Equal(t, []string{"nova lead: You denied it, so nothing was run."}, said(d.watch().until(msg.FaceSaid)))
}

func TestAQuestionThatDiesWithTheHostFailsItsSay(t *testing.T) {
	d := newDesk(t)
	atlas := d.demoRoom("atlas", "nova")[0]
	say := d.start(nil, "say", "Atlas, ask me for permission.")
	d.awaitRequest()
	atlas.kill()
	require.Equal(t, 1, say.wait())
	require.Contains(t, say.stderr.String(), "Atlas could not answer")
}

// A limit on the size of a process's files fails its writes as a full disk does, and needs no privilege.
func TestTheRoomSaysWhenItCannotWriteAndRecovers(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a write to time out")
	}
	d := newDesk(t)
	atlas := d.demoRoom("atlas")[0]
	limit := func(bytes uint64) {
		require.NoError(t, unix.Prlimit(atlas.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	d.run("say", "Before.")
	limit(1)
	require.Equal(t, 1, d.start(nil, "say", "During.").wait())
	require.Contains(t, d.refused("say", "Again."), "nothing was sent")
	require.Contains(t, atlas.stderr.String(), "the transcript cannot be written")
	d.run("stop")

	limit(unix.RLIM_INFINITY)
	d.eventually("the room takes questions again", func() bool { return d.start(nil, "say", "After.").wait() == 0 })
	require.Contains(t, said(d.watch().until(msg.RoundEnd))[0], "Before.")
}

// desktop is a notification service on a real message bus.
type desktop chan string

func (d desktop) Notify(_ string, _ uint32, _, summary, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	d <- summary + ": " + body
	return 1, nil
}

func TestARequestRaisesADesktopNotificationWithoutItsCommand(t *testing.T) {
	if _, err := exec.LookPath("dbus-daemon"); err != nil || testing.Short() {
		t.Skip("needs dbus-daemon")
	}
	dir, err := os.MkdirTemp("", "dbus") // a socket's path must be short
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	config := filepath.Join(dir, "bus.conf")
	require.NoError(t, os.WriteFile(config, []byte(`<busconfig><listen>unix:dir=`+dir+`</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--config-file="+config, "--print-address")
	printed, err := daemon.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, daemon.Start())
	t.Cleanup(func() { _ = daemon.Wait() }) // the test's context kills it
	address, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	address = strings.TrimSpace(address)
	conn, err := dbus.Connect(address)
	require.NoError(t, err)
	defer conn.Close()
	shown := make(desktop, 1)
	require.NoError(t, conn.Export(shown, "/org/freedesktop/Notifications", "org.freedesktop.Notifications"))
	_, err = conn.RequestName("org.freedesktop.Notifications", 0)
	require.NoError(t, err)

	d := newDesk(t)
	d.profile("atlas", silentDemo)
	d.face("atlas", []string{"DBUS_SESSION_BUS_ADDRESS=" + address})
	d.start(nil, "say", "Ask me for permission.")
	select {
	case text := <-shown:
		require.Contains(t, text, "Atlas is asking you")
		require.NotContains(t, text, "echo hello")
	case <-time.After(patience):
		t.Fatal("no notification came")
	}
}
