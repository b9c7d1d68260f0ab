package prose_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/prose"
)

const cue = "The code is on screen."

// readings are replies and what is said for them, with ¦ between the sentences.
var readings = map[string][][2]string{
	"sentences": {
		{"", ""},
		{" \n\t\n", ""},
		{"hello", "hello"},
		{"One. Two! Three? Four", "One.¦Two!¦Three?¦Four"},
		{"Use a map, e.g. a hash map. Done.", "Use a map, e.g. a hash map.¦Done."},
		{"A tool (i.e. Make) vs. Bazel.", "A tool (i.e. Make) vs. Bazel."},
		{"Pi is 3.14 in v1.2.3 of main.go. Good.", "Pi is 3.14 in v1.2.3 of main.go.¦Good."},
		{"Ask Dr. Smith.", "Ask Dr. Smith."},
		{"Logs, caches, etc. are kept. Logs, etc. Then go.", "Logs, caches, etc. are kept.¦Logs, etc.¦Then go."},
		{"It took 20 ms. Fine.", "It took 20 ms.¦Fine."},
		{"Well... maybe not... Yes.", "Well... maybe not...¦Yes."},
		{`He said "stop." Then left.`, `He said "stop."¦Then left.`},
		{`It asks "why?" and exits.`, `It asks "why?" and exits.`},
		{"The line is\nwrapped here.\nNext line\nAnother", "The line is wrapped here.¦Next line¦Another"},
		{"One\n\ntwo", "One¦two"},
		{"One\r\ntwo.\r\n\r\nThree\rFour", "One two.¦Three¦Four"},
		{"你好。世界！好", "你好。¦世界！¦好"},
		{"Ça marche très bien. Größe: 5 €.", "Ça marche très bien.¦Größe: 5 euros."},
		{"42.", "42."},
		{"0((,(   ", "0"},
		{"42. That is the answer.", "42.¦That is the answer."},
		{"... !!! ---", ""},
		{"It works — mostly - so far—yes.", "It works, mostly, so far, yes."},
		{"It is -5 or 1-3.", "It is -5 or 1-3."},
		{"I checked.Now it works.", "I checked.Now it works."},
	},
	"inline markup": {
		{"This is **bold**, *slanted*, __strong__ and ~~gone~~.", "This is bold, slanted, strong and gone."},
		{"**One. Two.** Three.", "One.¦Two.¦Three."},
		{"**Note:** un**believ**able", "Note: unbelievable"},
		{"Run `go test ./...` now.", "Run go test now."},
		{"Run `go vet ./...`. Then stop.", "Run go vet.¦Then stop."},
		{"It prints `done. ok` twice.", "It prints done ok twice."},
		{"Use `` a`b `` here.", "Use ab here."},
		{"A stray ` tick.\nNext. Last.", "A stray tick¦Next.¦Last."},
		{`Not \*bold\* or a\_b.`, "Not bold or a b."},
		{"See [the docs](https://example.com/a_(b) \"Title\"). Good.", "See the docs.¦Good."},
		{"See ![a chart](c.png) and [this][1].", "See a chart and this."},
		{"A fact[^1] here.", "A fact here."},
		{"See [main.go](/src/app/main.go:12).", "See main.go."},
		{"Read `items[i](x)` first.", "Read items i x first."},
		{"<b>Bold</b><br>next <a href=\"x. y\">link</a><!-- no. -->.", "Bold next link."},
		{"A List<String> of <name>.", "A List String of name."},
		{"If a < b and c > d. Yes.", "If a less than b and c greater than d.¦Yes."},
		{"Q&amp;A &lt;b&gt; &#27;x", "Q&A b x"},
		{"Done ✅ 🎉. Ship👍🏽 it 👨‍👩‍👧 ❤️ 1️⃣", "Done.¦Ship it 1"},
		{"\x1b[1;31mRed\x1b[0m \x1b]0;title\atext\x00\x07\u202e \xff\u200bok", "Red text ok"},
		{"\x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\ \x1b(Bend", "link end"},
	},
	"blocks": {
		{"# Plan\nDo it.\n## Risks ##\nnone", "Plan.¦Do it.¦Risks.¦none"},
		{"Plan\n====\nText\n\n---\n***\nEnd", "Plan¦Text¦End"},
		{"Steps:\n- one\n* two.\n  + three\n    wrapped", "Steps:¦one.¦two.¦three wrapped."},
		{"1. Build\n2) Test\n10. Ship", "Build.¦Test.¦Ship."},
		{"- [x] done\n- [ ] open", "done.¦open."},
		{"> Quoted\n> text.\n>> Deep", "Quoted text.¦Deep"},
		{"| Name | Age |\n|:--|--:|\n| Ann | 3 |\n| `a|b` | |", "Name, Age.¦Ann, 3.¦a b."},
		{"Name | Age\n--- | ---\nAnn | 3", "Name, Age¦Ann, 3"},
		{"#12 is fixed", "number 12 is fixed"},
		{"**Bold** start", "Bold start"},
	},
	"code": {
		{"Try:\n```go\nfunc a() {}. B.\n```\nDone.", "Try:¦" + cue + "¦Done."},
		{"Try\n~~~\n```\nx\n~~~\ndone", "Try¦" + cue + "¦done"},
		{"A.\n````md\n```\nx\n```\n````\nB.", "A.¦" + cue + "¦B."},
		{"A.\n```\nx\n    ```\ny\n``` z\n```\nB.", "A.¦" + cue + "¦B."},
		{"A.\n```\nnever closed.\n\nmore", "A.¦" + cue},
		{"1. Run:\n     ```sh\n     ls\n     ```\n2. Look", "Run:¦" + cue + "¦Look."},
		{"- ```\n  ls\n  ```\n- Look", cue + "¦Look."},
		{"> ```\n> ls\n> ```\nB.", cue + "¦B."},
		{"```\na\n```\n\n```\nb\n```\nC.\n```\nd\n```", cue + "¦C.¦" + cue},
		{"A:\n\n    x := 1\n\ty := 2\n\nB.", "A:¦" + cue + "¦B."},
		{"- A\n\n    More of it.", "A.¦More of it."},
		{"```x``` is inline.", "x is inline."},
		{"Run this: ```sh\nrm -rf x\n```\nDone.", "Run this:¦" + cue + "¦Done."},
		{"```\r\nx\r\n```\r\nB.", cue + "¦B."},
		{"```\n```", cue},
	},
	"addresses and paths": {
		{"See https://www.example.com/a/b?c=d#e. Next.", "See example.com.¦Next."},
		{"At <https://go.dev/doc> or (http://me:pw@localhost:8080/x).", "At go.dev or (localhost)."},
		{"At github.com/a/b and www.x.org/y.", "At github.com and x.org."},
		{"Edit /home/me/src/main.go, ./a/b.txt and ~/notes.", "Edit main.go, b.txt and notes."},
		{"In `room/round/ear.go:42` and x/y.go:3:14 and z.go:10-20.", "In ear.go line 42 and y.go line 3 and z.go lines 10 to 20."},
		{`Open C:\Users\me\app\main.go:7 or \\host\share\a.txt or .\b\c.`, "Open main.go line 7 or a.txt or c."},
		{`Open C:\Program Files\App\run.exe now.`, "Open run.exe now."},
		{`Open C:\a\__init__.py now.`, "Open init.py now."},
		{"In src/app/ and `a/b/c` and internal/bus.", "In app and c and bus."},
		{"See file:///tmp/a.txt now.", "See a.txt now."},
		{"Use and/or 24/7, TCP/IP, 1/2/2024, read/write/run and 3/4.5.", "Use and/or 24/7, TCP/IP, 1/2/2024, read/write/run and 3/4.5."},
		{"It is on/off. Next.", "It is on/off.¦Next."},
		{"At 10:30 mail a@b.com about .env.", "At 10:30 mail a@b.com about .env."},
	},
	"identifiers": {
		{"Call parse_config() and `__init__` with MAX_SIZE.", "Call parse config and init with MAX SIZE."},
		{"Call `parseConfig`, `std::vector` and `f(x)` on GitHub.", "Call parse Config, std vector and f x on GitHub."},
		{"In my_file.go use C++ or C#.", "In my file.go use C++ or C#."},
		{"Fixed in 3f2a9c1 and `da39a3ee5e6b4b0d3255bfef95601890afd80709`.", "Fixed in a hash and a hash."},
		{"Commit `3f2a9c1` is good.", "Commit is good."},
		{"It is 123e4567-e89b-12d3-a456-426614174000.", "It is an ID."},
		{"It defaced 12345678 files.", "It defaced 12345678 files."},
		{"It takes ~5 s, <10 ms, $3 and 50%.", "It takes about 5 s, less than 10 ms, $3 and 50%."},
		{"A -> B, x != y && `a | b`.", "A to B, x is not y and a pipe b."},
		{"So 2 * 3 = 6 and 4*5 and 2^8.", "So 2 times 3 equals 6 and 4 times 5 and 2 to the 8."},
	},
}

func TestSentences(t *testing.T) {
	for kind, rows := range readings {
		t.Run(kind, func(t *testing.T) {
			for _, row := range rows {
				assert.Equal(t, row[1], strings.Join(prose.Sentences(row[0]), "¦"), "%q", row[0])
				assert.Equal(t, row[1], strings.Join(streamed(row[0], 1), "¦"), "%q a byte at a time", row[0])
			}
		})
	}
}

// streamed returns the sentences of text written in chunks of this size.
func streamed(text string, size int) (sentences []string) {
	var s prose.Splitter
	for ; text != ""; text = text[min(size, len(text)):] {
		sentences = append(sentences, s.Write(text[:min(size, len(text))])...)
	}
	return append(sentences, s.Flush()...)
}

func TestASentenceIsYieldedAsSoonAsItIsComplete(t *testing.T) {
	for text, want := range map[string]string{
		"It works. ":        "It works.",
		"**It works.** ":    "It works.",
		"- It works! ":      "It works!",
		"# Plan\n":          "Plan.",
		"| a | b |\n":       "a, b.",
		"- one\n- t":        "one.",
		"Intro\n\n":         "Intro",
		"Try:\n```go\n":     "Try:",
		"If a<b holds. ":    "If a b holds.",
		"Passing is easy. ": "Passing is easy.",
	} {
		var s prose.Splitter
		got := s.Write(text)
		if assert.NotEmpty(t, got, "%q", text) {
			assert.Equal(t, want, got[0])
		}
	}
}

func TestWriteMayFollowFlush(t *testing.T) {
	var s prose.Splitter
	assert.Empty(t, s.Write("Let me look"))
	assert.Equal(t, []string{"Let me look"}, s.Flush())
	assert.Empty(t, s.Flush())
	assert.Equal(t, []string{"Found it.", cue}, s.Write("# Found it\n```\nx\n"))
	assert.Empty(t, s.Flush())
	assert.Empty(t, s.Write("still. code.\n```"))
	assert.Empty(t, s.Flush())
	assert.Equal(t, []string{"Done."}, s.Write("Done. "))
}

func TestALongRunIsCut(t *testing.T) {
	clause := strings.Repeat("word ", 39) + "word,"
	assert.Equal(t, []string{clause, clause + " the end."}, prose.Sentences(clause+" "+clause+" the end."))

	for _, run := range []string{strings.Repeat("word ", 1000), strings.Repeat("z", 5000), strings.Repeat("語", 5000)} {
		sentences := prose.Sentences(run)
		for _, sentence := range sentences {
			assert.LessOrEqual(t, len(sentence), 300)
		}
		assert.Equal(t, strings.ReplaceAll(run, " ", ""), strings.ReplaceAll(strings.Join(sentences, ""), " ", ""))
	}
}
