package prose_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/prose"
)

func TestAPassIsNeverSpoken(t *testing.T) {
	for _, reply := range []string{
		"PASS", "pass", "Pass.", " PASS \n", "**PASS**", "_pass_", "`PASS`", "[PASS]", "(pass)", `"PASS"`, "<PASS>",
		"# PASS", "> PASS", "- PASS", "1. PASS", "PASS!\n\n", "PASS. ", "<b>PASS</b>", "PASS 👍", "~~PASS~~", "| PASS |",
		"```\nPASS\n```", "```text\nPASS\n```\n", "    PASS", "\x1b[1mPASS\x1b[0m", "\ufeffPASS", "PASS…", "— pass —", "PASS\n---\n",
	} {
		assert.True(t, prose.IsPass(reply), "%q", reply)
		assert.True(t, prose.EndsInPass(reply), "%q", reply)
		for size := 1; size <= len(reply); size++ {
			assert.Empty(t, streamed(reply, size), "%q in chunks of %d", reply, size)
		}
	}
}

func TestSpeechIsNotAPass(t *testing.T) {
	for _, reply := range []string{
		"Passing tests now", "Passing now", "All tests pass.", "All tests\npass.", "Pass the salt.", "PA", "Passed", "bypass",
		"They all PASS", "Result: PASS", "pass 2", "PASS. But check the lock.", "P. S.",
		"Output:\n```\nok\nPASS\n```", "Output:\n```\nPASS", "| unit | PASS |", "Does it pass?",
		strings.Repeat("word ", 59) + "ok, pass.", strings.Repeat("word ", 60) + "pass",
	} {
		assert.False(t, prose.IsPass(reply), "%q", reply)
		assert.False(t, prose.EndsInPass(reply), "%q", reply)
		assert.NotEmpty(t, streamed(reply, 1), "%q", reply)
	}
	assert.False(t, prose.IsPass(""))
	assert.False(t, prose.IsPass("src/pass"))
	assert.False(t, prose.EndsInPass("..."))
}

func TestACommentCanEndInAPass(t *testing.T) {
	for _, comment := range []string{
		"Nothing to add. PASS", "Nothing to add.\n\n**PASS**\n", "Nothing to add\nPASS", "Nothing to add\npass",
		"I agree! Pass.", "Covered: tests, docs, etc. PASS", "```\nx\n```\nPASS", "Agreed. `PASS`", "Agreed... PASS 👍",
		"Let me check.PASS",
	} {
		assert.True(t, prose.EndsInPass(comment), "%q", comment)
		assert.False(t, prose.IsPass(comment), "%q", comment)
	}
}

func TestAPassIsHeldUntilMoreFollows(t *testing.T) {
	var s prose.Splitter
	assert.Empty(t, s.Write("PASS. "))
	assert.Equal(t, []string{"PASS.", "No, wait."}, s.Write("No, wait. "))
}

func TestAPassBeforeAToolIsDropped(t *testing.T) {
	var s prose.Splitter
	for range 2 {
		assert.Empty(t, s.Write("PASS"))
		assert.Empty(t, s.Flush())
	}
	assert.Equal(t, []string{"I found a bug."}, s.Write("I found a bug. "))
}
