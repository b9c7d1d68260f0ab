package sound

import (
	"bytes"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tone(hertz float64, rate int) []float32 {
	samples := make([]float32, rate/2)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

func wav(t *testing.T, samples []float32, rate int) []byte {
	var b bytes.Buffer
	require.NoError(t, WriteWAV(&b, samples, rate))
	return b.Bytes()
}

func assertTone(t *testing.T, file []byte, about string) {
	got, err := ReadWAV(bytes.NewReader(file), 16000)
	require.NoError(t, err, about)
	require.InDelta(t, 8000, len(got), 2, about)
	assert.InDeltaSlice(t, tone(440, 16000)[200:7800], got[200:7800], 0.03, about)
}

func TestAnyRateIsConverted(t *testing.T) {
	for _, rate := range []int{8000, 11025, 16000, 22050, 44100, 96000} {
		assertTone(t, wav(t, tone(440, rate), rate), "")
	}
	assert.Less(t, Level(Resample(tone(11000, 48000), 48000, 16000)), 0.005, "what is too high does not fold back")
}

func TestTheEncodingsThatSoxWrites(t *testing.T) {
	if _, err := exec.LookPath("sox"); err != nil || testing.Short() {
		t.Skip("this test needs sox")
	}
	for _, options := range []string{"-b 8", "-b 24", "-b 32", "-e float -b 32", "-e float -b 64", "-e a-law", "-e u-law", "-c 2", "-c 6 -r 48000"} {
		sox := exec.Command("sox", slices.Concat(strings.Fields("-D -t wav - -t wav "+options), []string{"-"})...)
		sox.Stdin = bytes.NewReader(wav(t, tone(440, 16000), 16000))
		file, err := sox.Output()
		require.NoError(t, err)
		assertTone(t, file, options)
	}
}

func TestOddHeaders(t *testing.T) {
	file := wav(t, tone(440, 16000), 16000)
	for _, length := range []string{"\x00\x00\x00\x00", "\xff\xff\xff\xff", "\x00\x00\x00\x10"} {
		assertTone(t, slices.Concat(file[:40], []byte(length), file[44:]), "a streamed or cut file")
	}
	note := []byte("LIST\x03\x00\x00\x00abc\x00")
	assertTone(t, slices.Concat(file[:36], note, file[36:], note), "other chunks")
}

func TestABadFileNamesItsFault(t *testing.T) {
	file := string(wav(t, nil, 16000))
	for content, fault := range map[string]string{
		"": "not a WAV", "ID3 and then an MP3": "not a WAV", file[:30]: "cut short", file[:36]: "ends before",
		file[:12] + file[36:]:              "does not give its format",
		file[:20] + "\x55" + file[21:]:     "format 85",
		file[:22] + "\x00" + file[23:]:     "0 channels",
		file[:24] + "\x01\x00" + file[26:]: "1 samples a second",
	} {
		_, err := ReadWAV(strings.NewReader(content), 16000)
		assert.ErrorContains(t, err, fault)
	}
}
