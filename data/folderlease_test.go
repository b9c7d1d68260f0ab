package data_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/data"
)

func TestAFolderHasOneWriterAcrossRooms(t *testing.T) {
	leases := data.Leases(t.TempDir())
	claude := data.Writer{Folder: "/src/shop", Room: "a", Face: "claude", Name: "Claude"}
	release, _, err := leases.TakeFolder(claude)
	require.NoError(t, err)
	free := func(w data.Writer) bool {
		release, holder, err := leases.TakeFolder(w)
		require.NoError(t, err)
		if release == nil {
			require.Equal(t, claude, holder)
			return false
		}
		release()
		return true
	}
	for folder, want := range map[string]bool{"/src/shop": false, "/src/shop/docs": false, "/": false, "/src/shop2": true} {
		require.Equal(t, want, free(data.Writer{Folder: folder, Room: "b", Face: "codex"}), folder)
	}
	require.True(t, free(data.Writer{Folder: "/src/shop", Room: "a", Face: "child", Parent: "claude"}))
	require.False(t, free(data.Writer{Folder: "/src/shop", Room: "b", Face: "child", Parent: "claude"}))
	release()
	require.True(t, free(data.Writer{Folder: "/src/shop", Room: "b", Face: "codex"}))
}
