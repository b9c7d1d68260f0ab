package prose_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"wireface/room/prose"
)

// checkReply asserts what holds for any reply, cut into chunks of any size.
func checkReply(t *testing.T, reply string, size int) {
	t.Helper()
	sentences := prose.Sentences(reply)
	require.Equal(t, sentences, streamed(reply, size), "%q in chunks of %d", reply, size)
	if prose.IsPass(reply) {
		require.Empty(t, sentences, "%q", reply)
	}
	for _, s := range sentences {
		require.True(t, utf8.ValidString(s), "%q", reply)
		require.LessOrEqual(t, len(s), 302, "%q", reply)
		require.Equal(t, strings.Join(strings.Fields(s), " "), s, "%q", reply)
		require.True(t, strings.ContainsFunc(s, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }), "%q", reply)
		require.False(t, strings.ContainsAny(s, "*_`~|<>[]{}\\🎉"), "%q gave %q", reply, s)
		require.False(t, strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsGraphic(r) }), "%q", reply)
	}
}

func TestAnyReplyIsPlainHoweverItIsCut(t *testing.T) {
	pieces := strings.Split("a¦Word¦PASS¦pa¦ss¦ ¦ ¦ ¦\n¦\n\n¦\r¦\t¦    ¦.¦. ¦?¦,¦e.g.¦etc.¦*¦**¦_¦`¦```¦~~~¦# ¦- ¦1. ¦> ¦|¦[¦](¦)¦<¦<b>¦>¦"+
		"&amp;¦&#10;¦/¦\\¦C:\\¦x.go¦:12¦https://¦3f2a9c1¦é¦。¦🎉¦\x1b¦\x1b[¦\xe2¦"+strings.Repeat("long ", 30), "¦")
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		var reply strings.Builder
		for range random.IntN(40) {
			reply.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkReply(t, reply.String(), 1+random.IntN(7))
	}
}

func FuzzSplitter(f *testing.F) {
	for _, rows := range readings {
		for _, row := range rows {
			f.Add(row[0], uint8(2))
		}
	}
	f.Fuzz(func(t *testing.T, reply string, size uint8) { checkReply(t, reply, 1+int(size)) })
}

// BenchmarkSplitter writes a byte at a time. The rate is the same at both sizes if time is linear.
func BenchmarkSplitter(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "The **fix** is in `room/ear.go:42`, see [the docs](https://go.dev).\n", "letters": "a", "words": "a ",
		"lines": "a\n", "spaces": " ", "stops": ". ", "ticks": "`", "tags": "<a ", "angles": "<", "links": "[a](",
		"bullets": "- ", "fences": "```\n", "hex": "a1", "paths": "a/", "entities": "&a", "fenceInfo": "~~~" + strings.Repeat("a", 250) + "\n",
	} {
		for label, size := range map[string]int{"128KiB": 128 << 10, "1MiB": 1 << 20} {
			reply := strings.Repeat(unit, size/len(unit))
			b.Run(name+"/"+label, func(b *testing.B) {
				b.SetBytes(int64(len(reply)))
				for b.Loop() {
					streamed(reply, 1)
				}
			})
		}
	}
}
