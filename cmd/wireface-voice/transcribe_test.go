package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/voice/voicetest"
)

func roomTone(seconds int, level float32) []float32 {
	random, samples := rand.New(rand.NewPCG(1, 2)), make([]float32, seconds*voicetest.Rate)
	for i := range samples {
		samples[i] = level * float32(random.NormFloat64())
	}
	return samples
}

func TestWhatTheRoomWouldHear(t *testing.T) {
	helper := voicetest.Build(t)
	sentence := helper.Synthesise(t, "Please open the window in the kitchen.")
	const same = `^Please open the window in the kitchen\.?$`
	cases := []struct {
		samples []float32
		want    string
	}{
		{sentence, same},
		{slices.Concat(sentence, roomTone(3, 0.003)), same},
		{slices.Concat(make([]float32, 4321), sentence, make([]float32, 99)), same},
		{slices.Concat(make([]float32, voicetest.Rate), sentence, make([]float32, voicetest.Rate)), same},
		{roomTone(3, 0.1), "^$"},
		{nil, "^$"},
		{helper.Synthesise(t, "Yes."), `^Yes\.$`},
		{helper.Synthesise(t, "Stop."), `^Stop\.$`},
		{helper.Synthesise(t, "Claude, run the tests."), "^Claude,? .*tests"},
		{helper.Synthesise(t, "Cloud, run the tests."), "^Claude, .*tests"},
		{helper.Synthesise(t, "Codecs, review it."), "^Codex,? review"},
		{helper.Synthesise(t, "Cloud storage is down."), "^Cloud storage"},
	}
	var paths []string
	for _, c := range cases {
		paths = append(paths, voicetest.WriteWAV(t, c.samples))
	}
	for i, text := range helper.Transcribe(t, paths...) {
		assert.Regexp(t, cases[i].want, text)
	}
}

func TestAMinuteOfSpeechLosesNoSentence(t *testing.T) {
	helper := voicetest.Build(t)
	var speech []float32
	rounds := 0
	for ; len(speech) < 60*voicetest.Rate; rounds++ {
		day := []string{"Monday", "Tuesday", "Friday", "Sunday"}[rounds%4]
		speech = slices.Concat(speech, make([]float32, voicetest.Rate/4), helper.Synthesise(t,
			"On "+day+" we walked along the river as far as the old bridge, and came home through the forest before it was dark."))
	}
	assert.Equal(t, rounds, strings.Count(helper.Transcribe(t, voicetest.WriteWAV(t, speech))[0], "river"))
}

func TestABadFileDoesNotStopTheOthers(t *testing.T) {
	helper := voicetest.Build(t)
	good, bad := voicetest.WriteWAV(t, helper.Synthesise(t, "Yes.")), filepath.Join(t.TempDir(), "bad.wav")
	require.NoError(t, os.WriteFile(bad, []byte("text"), 0o600))
	cmd, messages := helper.Command("transcribe", bad, good, bad+".absent"), &bytes.Buffer{}
	cmd.Stderr = messages
	out, err := cmd.Output()
	require.Error(t, err)
	assert.Equal(t, 1, cmd.ProcessState.ExitCode())
	assert.Equal(t, good+"\tYes.\n", string(out))
	assert.Contains(t, messages.String(), bad+": not a WAV file")
	assert.Contains(t, messages.String(), bad+".absent")
}
