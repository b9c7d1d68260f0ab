package intent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/intent"
)

func face(name string, aliases ...string) intent.Face {
	return intent.Face{ID: strings.ToLower(name), Name: name, Aliases: aliases}
}

func TestSpoken(t *testing.T) {
	for want, f := range map[string]intent.Face{
		"Claude":                face("claude"),
		"Claude two":            face("Claude-2"),
		"Open Code":             face("OpenCode"),
		"Face A":                face("face-a"),
		"F ten":                 face("f10"),
		"My bot forty two":      face("my_bot42"),
		"Agent zero zero seven": face("agent007"),
		"GPT four point one":    face("GPT-4.1"),
		"Codex|Code X|Kodak":    face("Codex", "code x", "codex", "Kodak", "", "!"),
		"Zoë|Helper":            {ID: "helper", Name: "Zoë 🎉"},
	} {
		assert.Equal(t, want, strings.Join(intent.Spoken(f), "|"))
	}
}

func TestAReservedWordIsRefused(t *testing.T) {
	for _, word := range rows(`stop | Wait | QUIET | everyone | everybody | all of you | only | just | yes | no | okay | OK | hey
		pass | user | room | first | weight | go-ahead | stop_it | allow | deny | please | Stop!`) {
		assert.ErrorContains(t, intent.Check(face(word), nil), "reserved", word)
		assert.ErrorContains(t, intent.Check(face("claude", word), nil), fmt.Sprintf("%q", word))
	}
}

func TestANameThatCannotBeSaidIsRefused(t *testing.T) {
	assert.ErrorContains(t, intent.Check(face("claude", "🎉 !"), nil), "nothing to say")
	assert.ErrorContains(t, intent.Check(face(strings.Repeat("x", 201)), nil), "longer than")
	assert.ErrorContains(t, intent.Check(intent.Face{}, nil), "needs a name")
}

func TestNamesThatSoundTheSameClash(t *testing.T) {
	for _, pair := range [][2]intent.Face{
		{face("claude"), face("cloud")},
		{face("codex"), face("codecs")},
		{face("claude-2"), face("claude2")},
		{face("claude-2"), face("claude_two")},
		{face("claude-2"), face("claude-too")},
		{face("OpenCode"), face("open-code")},
		{face("claude", "Ann"), face("anne")},
		{face("claude", "boss"), face("codex", "Boss")},
		{{ID: "a", Name: "Claude"}, {ID: "b", Name: "Claude"}},
	} {
		assert.ErrorContains(t, intent.Check(pair[0], pair[1:]), "the face "+pair[1].ID)
		assert.ErrorContains(t, intent.Check(pair[1], pair[:1]), "the face "+pair[0].ID)
	}
}

func TestDistinctNamesShareARoom(t *testing.T) {
	var faces []intent.Face
	for name := range strings.FieldsSeq(`claude claude-2 claude-3 codex OpenCode copilot pi omp gemini jarvis face-a face-b face-c
		face-d face-e face-i alpha beta gamma delta a b c d e one two three alice bob carol dave eve ada noah room-1 user2 first-mate
		lead slow fast host guest mock mock1 mock2 writer reader demo tester cody red blue green left right`) {
		faces = append(faces, face(name))
	}
	for i := 1; i <= 30; i++ {
		faces = append(faces, face(fmt.Sprint("f", i)))
	}
	names := intent.NewNames(faces)
	for _, f := range faces {
		assert.NoError(t, intent.Check(f, faces))
		for _, way := range append(intent.Spoken(f), f.Name) {
			assert.Equal(t, question(f.ID), names.Read(way+", run the tests"), way)
		}
	}
}
