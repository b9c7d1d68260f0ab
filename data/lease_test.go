package data

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLeasesLiveInTheRuntimeFolder(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_RUNTIME_DIR", dir)
	leases, err := OpenLeases()
	require.NoError(t, err)
	assert.Equal(t, Leases(filepath.Join(dir, "wireface")), leases)
}

func TestTheLatestLivingClaimHasTheMicrophone(t *testing.T) {
	leases, now := Leases(t.TempDir()), time.Now()
	claim := func(room string, at time.Time) *Claim {
		c, err := leases.ClaimMicrophone(room, at)
		require.NoError(t, err)
		return c
	}
	rival := func(c *Claim) string {
		room, found := c.Rival()
		assert.Equal(t, room != "", found)
		return room
	}
	last, first, middle := claim("my_room.2", now), claim("a", time.Time{}), claim("@claude", now.Add(-time.Second))
	assert.Equal(t, []string{"my_room.2", "my_room.2", ""}, []string{rival(first), rival(middle), rival(last)})
	require.NoError(t, last.lock.Close()) // as when its process dies
	assert.Equal(t, []string{"@claude", ""}, []string{rival(first), rival(middle)})
	require.NoError(t, middle.Release())
	assert.Empty(t, rival(first))
	require.NoError(t, first.Release())
}

func TestOneRoomSpeaksAtATime(t *testing.T) {
	leases := Leases(t.TempDir())
	a, b := leases.Speaker(), leases.Speaker()
	assert.False(t, b.Foreign())
	require.NoError(t, a.Take(t.Context()))
	require.NoError(t, a.Take(t.Context()))
	assert.False(t, a.Foreign())
	assert.True(t, b.Foreign())
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, b.Take(impatient), context.Canceled)
	require.NoError(t, a.Release())
	require.NoError(t, b.Take(t.Context()))
	require.NoError(t, b.Release())
}
