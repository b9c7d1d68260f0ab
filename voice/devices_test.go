package voice_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
	"wireface/data"
	"wireface/voice/models"
	"wireface/voice/sound"
	"wireface/voice/voicetest"
)

func TestDevicesAreLostAndTakenUpAgain(t *testing.T) {
	rig, r := listeningRoom(t)
	rig.UnplugMicrophone(t)
	assert.Contains(t, r.await(msg.Unavailable, msg.Ready).MicrophoneNote, "connect one")
	rig.PlugMicrophone(t, "another")
	r.await(msg.Ready, msg.Ready)

	rig.StopServer()
	assert.Contains(t, r.await(msg.Unavailable, msg.Unavailable).SpeakerNote, "connect one")
	assert.True(t, r.say("claude", "Nobody hears this."))
	rig.StartServer(t)
	r.await(msg.Ready, msg.Ready)
	rig.Say(t, question)
	assert.Contains(t, plain(r.heard().Text), "london")
	stop := rig.Record(t)
	require.False(t, r.say("", "The speaker is back."))
	assert.NotZero(t, sound.Peak(readWAV(t, stop())))

	r.cast(false)
	r.await(msg.Off, msg.Off)
	assert.NotContains(t, rig.Pactl(t, "list", "source-outputs"), "wireface-voice", "the microphone is closed")
	r.cast(false, team...)
	assert.False(t, r.say("claude", "And again."))
}

// hub serves the installed models as their hosts do, but for the one named gone.
func hub(t *testing.T, gone string) (env []string) {
	installed, err := data.Models()
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if found, _ := filepath.Glob(filepath.Join(installed, "*", path.Base(r.URL.Path))); len(found) == 1 && !strings.Contains(r.URL.Path, gone) {
			http.ServeFile(w, r, found[0])
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return []string{"HF_ENDPOINT=" + server.URL, "WIREFACE_GITHUB=" + server.URL}
}

// emptyStore returns a folder with no models but the pronunciation data, which no hub has.
func emptyStore(t *testing.T) (dir, env string) {
	installed, err := data.Models()
	require.NoError(t, err)
	dir = filepath.Join(t.TempDir(), "Zoë's "+strings.Repeat("long ", 40)+"folder")
	require.NoError(t, os.CopyFS(filepath.Join(dir, models.Pronunciation.Name), os.DirFS(filepath.Join(installed, models.Pronunciation.Name))))
	return dir, "WIREFACE_MODELS=" + dir
}

func TestOnlyWhatIsNeededIsDownloaded(t *testing.T) {
	rig := voicetest.Start(t)
	dir, store := emptyStore(t)
	require.NoError(t, data.WriteFile(filepath.Join(dir, "ljspeech", models.VoiceFile("ljspeech")), []byte("cut short")))
	r := serve(t, rig, "team", append(hub(t, "john"), store)...)
	r.cast(false, team[1:]...)
	assert.True(t, r.say("codex", "Mute."))
	assert.Equal(t, msg.VoiceStatus{Microphone: msg.Off, Speaker: msg.Off}, r.status)

	r.cast(false, team...)
	require.False(t, r.say("claude", "This waits for a voice that stands in."))
	assert.NoDirExists(t, filepath.Join(dir, models.Recogniser.Name))
	assert.NoDirExists(t, filepath.Join(dir, "kristin"))
	r.cast(true, team...)
	r.await(msg.Downloading, msg.Ready)
	r.await(msg.Ready, msg.Ready)
	require.NoError(t, r.stdin.Close())
	require.NoError(t, r.wait())
	assert.Contains(t, r.stdout.String(), "Fetching the speech recogniser: 100%")
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	rig := voicetest.Start(t)
	_, store := emptyStore(t)
	r := serve(t, rig, "team", append(hub(t, "/"), store)...)
	r.cast(true, team...)
	status := r.await(msg.Unavailable, msg.Unavailable)
	assert.Regexp(t, "404.*wireface setup", status.MicrophoneNote)
	assert.Regexp(t, "404.*wireface setup", status.SpeakerNote)
	assert.True(t, r.say("claude", "Hello."))
	r.HandOver(t)
	r.read = len(r.seen)
	assert.Equal(t, status, next[msg.VoiceStatus](r, nil), "a new host is told too")

	rig.UnplugMicrophone(t)
	dir, store := emptyStore(t)
	r = serve(t, rig, "deaf", append(hub(t, "nothing"), store)...)
	r.cast(true)
	r.await(msg.Unavailable, msg.Off)
	assert.NoDirExists(t, filepath.Join(dir, models.Detector.Name), "no download without a device")
}

func TestRoomsShareTheMicrophoneAndTheSpeaker(t *testing.T) {
	rig, first := listeningRoom(t)
	second := serve(t, rig, "other")
	second.cast(true, team...)
	second.await(msg.Ready, msg.Ready)
	assert.Equal(t, "The room other has the microphone.", first.await(msg.Elsewhere, msg.Ready).MicrophoneNote)

	rig.Echo(t, 50*time.Millisecond, 0.5)
	stop := rig.Record(t)
	first.start("claude", "The build has finished and all of the tests are passing on the main branch.")
	next[msg.Hearing](second, nil)
	require.False(t, second.say("claude", "The other room has waited for its turn."))
	assert.Regexp(t, "passing.*waited", plain(rig.Transcribe(t, stop())[0]))
	second.read = 0
	assert.True(t, next[msg.Heard](second, nil).Foreign)

	require.NoError(t, second.process.Process.Kill())
	first.await(msg.Ready, msg.Ready)
}

func TestAnyTextIsSpokenOrPassedOver(t *testing.T) {
	rig := voicetest.Start(t)
	r := serve(t, rig, "team")
	r.cast(false, team...)
	r.send(msg.Prepare{Line: msg.Line{ID: 1, Face: "claude", Text: "Prepared."}})
	for _, text := range []string{"Prepared.", "", " ?! *** ", "a\x00b", "日本語 Привет مرحبا 🙂", "[[h@l'oU]] <b>", strings.Repeat("a", 40), "\x01 1e9 '"} {
		assert.False(t, r.say("claude", text), "%q", text)
	}
	r.start("claude", strings.Repeat("9876543210", 100_000))
	r.send(msg.Hush{})
	assert.False(t, r.say("stranger", "Still here."))
}
