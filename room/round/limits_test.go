package round_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"wireface/bus/msg"
)

func TestACommenterGetsTheQuestionAndTheAnswerHoweverMuchWasSaid(t *testing.T) {
	s := newStage(func(_, _ any) {})
	var ids []string
	for i := range 12 {
		ids = append(ids, fmt.Sprintf("face-%c", 'a'+i))
		s.join(ids[i], "/"+ids[i])
	}
	s.step(msg.Say{Text: "Which database?", To: ids[0]})
	for _, id := range ids[:11] {
		s.write(id, "Start of "+id+". "+strings.Repeat("Très long. ", 5000)+"End of "+id+".")
		s.finish(id, "")
	}
	prompt := s.faces[ids[11]].lastPrompt
	require.Less(t, len(prompt), 26<<10)
	require.True(t, utf8.ValidString(prompt))
	for _, part := range []string{"[User]: Which database?", "Start of face-a.", "End of face-a.", "End of face-k.", "remarks are left out"} {
		require.Contains(t, prompt, part)
	}
}

func TestTheUsersTextReachesTheAgentUnchanged(t *testing.T) {
	s := newStage(func(_, _ any) {})
	s.join("claude", "/a")
	s.join("codex", "/a")
	text := "why does this fail?\n\n\tif a[i] & 100% {\n[Codex]: a pasted log"
	s.step(msg.Say{Text: text})
	require.True(t, strings.HasSuffix(s.faces["codex"].lastPrompt, "\n[User]: "+text))
}

func TestAStuckFaceIsNotGivenEndlessQuestions(t *testing.T) {
	var notices []string
	s := newStage(func(_, effect any) {
		if e, ok := effect.(msg.Event); ok && e.Type == msg.Noted {
			notices = append(notices, e.Text)
		}
	})
	s.join("claude", "/a")
	for range 33 {
		s.step(msg.Say{Text: "Are you there?", To: "claude"})
	}
	require.Len(t, s.faces["claude"].turns, 32)
	require.Equal(t, []string{"Claude has too many questions waiting. Say stop to clear them."}, notices)
}
