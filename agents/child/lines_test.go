package child_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents/child"
)

func TestLinesSkipsWhatIsNotAnObject(t *testing.T) {
	stream := "banner\n{\"n\":1}\r\n\n[2]\n{\"n\":\n  {\"n\":3}\n{\"n\":4}"
	var got []string
	for line := range child.Lines(iotest.OneByteReader(strings.NewReader(stream))) {
		assert.False(t, line.Cut)
		got = append(got, line.Raw)
	}
	assert.Equal(t, []string{`{"n":1}`, `{"n":3}`, `{"n":4}`}, got)
}

// long reads an over-long line, and checks that the line after it is unharmed.
func long(t *testing.T, text string) child.Line {
	t.Helper()
	lines := slices.Collect(child.Lines(strings.NewReader(text + "\n{}\n")))
	require.Equal(t, 2, len(lines))
	assert.Equal(t, "{}", lines[1].Raw)
	assert.True(t, lines[0].Cut)
	assert.False(t, lines[1].Cut)
	assert.LessOrEqual(t, len(lines[0].Raw), child.MaxLine)
	return lines[0]
}

func TestALongStringKeepsBothEnds(t *testing.T) {
	units := []string{"a", "é", "世", `\n`, `\\`, `\"`, `\u00e9`, "}", "[", "u"}
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		var quoted strings.Builder
		for size := child.MaxLine + random.IntN(1<<18); quoted.Len() < size; {
			quoted.WriteString(units[random.IntN(len(units))])
		}
		var whole string
		require.NoError(t, json.Unmarshal([]byte(`"`+quoted.String()+`"`), &whole))

		line := long(t, `{"a":{"b":{"c":{"text":"`+quoted.String()+`"}}},"id":7}`)
		head, tail, _ := strings.Cut(line.Get("a.b.c.text").Str, child.Mark)
		assert.True(t, strings.HasPrefix(whole, head) && strings.HasSuffix(whole, tail), "seed %d", seed)
		assert.Greater(t, min(len(head), len(tail)), 30000)
		assert.EqualValues(t, 7, line.Get("id").Int())
	}
}

func TestALargeValueSparesTheMembersAroundIt(t *testing.T) {
	const n = child.MaxLine / 2
	for name, value := range map[string]string{
		"many values":       "[" + strings.Repeat(`"]",`, n) + "1]",
		"many members":      "{" + strings.Repeat(`"k":1,`, n) + `"k":1}`,
		"many long strings": "[" + strings.Repeat(`"`+strings.Repeat("x", 1<<18)+`",`, 40) + "1]",
		"deep nesting":      strings.Repeat("[", n+1) + strings.Repeat("]", n+1),
	} {
		t.Run(name, func(t *testing.T) {
			line := long(t, `{"request":{"input":`+value+`,"subtype":"ask"},"id":7}`)
			assert.Equal(t, "ask", line.Get("request.subtype").Str)
			assert.EqualValues(t, 7, line.Get("id").Int())
		})
	}
}

func TestLongRubbishIsSkipped(t *testing.T) {
	for _, unit := range []string{"x", `"`, "{", "}", "\x80", `\`, "["} {
		for _, start := range []string{"", `{"`} {
			var last string
			for line := range child.Lines(strings.NewReader(start + strings.Repeat(unit, child.MaxLine+9) + "\n{\"n\":1}")) {
				last += line.Raw
			}
			assert.Equal(t, `{"n":1}`, last)
		}
	}
}

func BenchmarkLongLine(b *testing.B) {
	stream := `{"result":"` + strings.Repeat(`some text\n`, 200<<20/11) + `"}`
	b.SetBytes(int64(len(stream)))
	b.ReportAllocs()
	for b.Loop() {
		require.Len(b, slices.Collect(child.Lines(strings.NewReader(stream))), 1)
	}
}
