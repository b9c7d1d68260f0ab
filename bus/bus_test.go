package bus_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
)

func address(t *testing.T, dir string) string {
	t.Helper()
	addr, err := os.ReadFile(filepath.Join(dir, "address"))
	require.NoError(t, err)
	return string(addr)
}

func TestMessagesArriveTypedInOrderWithTheirSender(t *testing.T) {
	room := bustest.Start(t)
	face := bustest.Connect(t, room.Dir, bus.Face("claude"))
	for i := range 500 {
		require.NoError(t, face.Send(bus.Room, msg.Text{Turn: "t", Offset: i}))
	}
	for i := range 500 {
		text, d := bustest.Next[msg.Text](t, room.Client)
		require.Equal(t, i, text.Offset)
		require.Equal(t, bus.Face("claude"), d.From)
	}
	require.ErrorContains(t, face.Send(bus.Room, "text"), "not a message")
}

func TestTheLargestReplyFitsHoweverItIsEscaped(t *testing.T) {
	room := bustest.Start(t)
	reply := strings.Repeat("<", msg.MaxReply)
	require.NoError(t, bustest.Connect(t, room.Dir, bus.Face("a")).Send(bus.Room, msg.Done{Text: reply}))
	done, _ := bustest.Next[msg.Done](t, room.Client)
	require.Equal(t, reply, done.Text)
}

func TestCallCarriesResultsAndErrors(t *testing.T) {
	room := bustest.Start(t)
	user := bustest.Connect(t, room.Dir, bus.NewUser())
	go func() {
		for d := range room.Inbox() {
			if _, ok := d.Msg.(msg.Say); ok {
				d.Reply(msg.Said{Round: "r1"}, nil)
			} else {
				d.Reply(nil, errors.New("two\nlines"))
			}
		}
	}()
	var said msg.Said
	require.NoError(t, user.Call(t.Context(), bus.Room, msg.Say{}, &said))
	require.Equal(t, "r1", said.Round)
	require.EqualError(t, user.Call(t.Context(), bus.Room, msg.Stop{}, nil), "two\nlines")
}

func TestACredentialAdmitsOnlyItsOwnClient(t *testing.T) {
	room := bustest.Start(t)
	addr := address(t, room.Dir)
	require.True(t, strings.HasPrefix(addr, "127.0.0.1:"))
	key, err := bus.Key(room.Dir, "client face:claude")
	require.NoError(t, err)
	pass := fmt.Sprintf("%x", key)

	for _, login := range [][2]string{{"", ""}, {"face:claude", "guess"}, {"face:codex", pass}, {"room", pass}, {"user:a", pass}} {
		_, err := nats.Connect(addr, nats.UserInfo(login[0], login[1]))
		require.ErrorIs(t, err, nats.ErrAuthorization, login[0])
	}

	refused := make(chan error, 1)
	face, err := nats.Connect(addr, nats.UserInfo("face:claude", pass),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refused <- err }))
	require.NoError(t, err)
	defer face.Close()
	for _, subject := range []string{"wf.room.user:a.Answer", "wf.room.face:codex.Text", "wf.room.voice.Heard",
		"wf.face:codex.face:claude.Prompt", "wf.all.room.Roster", "transcript.said", "$JS.API.STREAM.PURGE.transcript"} {
		require.NoError(t, face.Publish(subject, []byte("{}")))
		require.ErrorIs(t, <-refused, nats.ErrPermissionViolation, subject)
	}
	_, err = face.SubscribeSync("wf.face:codex.*.*")
	require.NoError(t, err)
	require.ErrorIs(t, <-refused, nats.ErrPermissionViolation)
}

func TestClientsAndTheTranscriptOutliveTheHost(t *testing.T) {
	room := bustest.Start(t)
	before := address(t, room.Dir)
	user := bustest.Connect(t, room.Dir, bus.NewUser())
	bustest.Next[bus.Connected](t, user)
	events, err := user.Follow(t.Context(), 0)
	require.NoError(t, err)

	for i := range 3 {
		require.NoError(t, room.Transcript.Append(t.Context(), msg.Event{Type: msg.FaceSaid, Text: fmt.Sprint(i)}))
		select {
		case e := <-events:
			require.Equal(t, msg.Event{Seq: uint64(i + 1), Type: msg.FaceSaid, Text: fmt.Sprint(i)}, e)
		case <-time.After(bustest.Patience):
			t.Fatalf("event %d never came", i)
		}
		room.HandOver(t)
		bustest.Next[bus.Connected](t, user)
	}
	require.Equal(t, before, address(t, room.Dir))
	require.EqualValues(t, 3, room.Transcript.Seq)
	last, err := room.Transcript.Last(t.Context(), msg.FaceSaid)
	require.NoError(t, err)
	require.Equal(t, "2", last.Text)
}

func TestATakenPortMovesTheRoom(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "address"), []byte(taken.Addr().String()), 0o600))

	room := bustest.StartIn(t, dir)
	require.NotEqual(t, taken.Addr().String(), address(t, dir))
	bustest.Next[bus.Connected](t, bustest.Connect(t, dir, bus.Voice))
	require.True(t, room.Server.Present(bus.Voice))
	require.False(t, room.Server.Present(bus.Face("nobody")))
}

func TestARunLastsUntilTheLastSeatIsLeft(t *testing.T) {
	dir := t.TempDir()
	require.False(t, bus.Running(dir))
	first, err := bus.Join(dir)
	require.NoError(t, err)
	second, err := bus.Join(dir)
	require.NoError(t, err)
	require.True(t, first.First)
	require.False(t, second.First)
	key, err := bus.Key(dir, "test")
	require.NoError(t, err)
	user := bustest.Connect(t, dir, bus.NewUser())

	require.NoError(t, first.Leave())
	require.True(t, bus.Running(dir))
	require.NoError(t, second.Leave())
	require.False(t, bus.Running(dir))
	require.ErrorIs(t, user.Call(t.Context(), bus.Room, msg.Look{}, nil), bus.ErrClosed)

	again, err := bus.Join(dir)
	require.NoError(t, err)
	require.True(t, again.First)
	fresh, err := bus.Key(dir, "test")
	require.NoError(t, err)
	require.NotEqual(t, key, fresh)
	require.NoError(t, again.Leave())
}
