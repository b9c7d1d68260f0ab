package data_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/data"
)

func TestNames(t *testing.T) {
	for _, bad := range []string{"", "a b", "../a", `a\b`, "a/b", "a*", "a>", "é", "a\n", "@a", strings.Repeat("a", 41)} {
		_, err := data.FaceID(bad)
		require.ErrorContains(t, err, "cannot be a face's name", bad)
		_, err = data.RoomID(bad)
		require.ErrorContains(t, err, "cannot be a room's name", bad)
	}
	for _, bad := range []string{"a.b", "2nd", "-a", "CON", "lpt1"} {
		_, err := data.FaceID(bad)
		require.Error(t, err, bad)
	}
	id, err := data.FaceID("Claude-2")
	require.NoError(t, err)
	require.Equal(t, "claude-2", id)
}

func TestEveryRoomHasAFolderOfItsOwn(t *testing.T) {
	d := data.Dir(t.TempDir())
	ids := []string{data.PrivateRoom("a")}
	for _, name := range []string{".", "..", "a", "a.", "A.b", "a_b", "CON", "-x", strings.Repeat(".", 40)} {
		id, err := data.RoomID(name)
		require.NoError(t, err)
		ids = append(ids, id)
	}
	for _, id := range ids {
		require.Equal(t, filepath.Join(string(d), "rooms"), filepath.Dir(d.Room(id)))
		require.NoError(t, os.MkdirAll(d.Room(id), 0o700))
	}
	require.ElementsMatch(t, ids, d.Rooms())
}

func TestTheFlagBeatsTheEnvironment(t *testing.T) {
	flag, env := t.TempDir(), t.TempDir()
	t.Setenv("WIREFACE_DATA", env)
	for given, want := range map[string]string{flag: flag, "": env} {
		d, err := data.Locate(given)
		require.NoError(t, err)
		require.EqualValues(t, want, d)
	}
}

func TestConversationsAreKeptByAgentAndFolder(t *testing.T) {
	d := data.Dir(t.TempDir())
	var saved data.State
	for _, c := range [][3]string{{"claude", "/a", "1"}, {"claude", "/b", "2"}, {"codex", "/a", "3"}, {"claude", "/a", "4"}} {
		saved.SetConversation(c[0], c[1], c[2])
	}
	require.NoError(t, d.SaveState("zoe", saved))
	s, err := d.LoadState("zoe")
	require.NoError(t, err)
	require.Equal(t, map[string]map[string]string{"claude": {"/a": "4", "/b": "2"}, "codex": {"/a": "3"}}, s.Conversations)
}
