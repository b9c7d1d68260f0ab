package speaking

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"wireface/voice/models"
	"wireface/voice/sound"
)

// Rate is the sample rate of all speech.
const Rate = models.VoiceRate

const (
	// A clause is synthesised in one go, and at a cost that grows faster than its length. The first
	// one is cut at the earliest comma after firstClause bytes, so that the sound starts early.
	firstClause, laterClause, longestClause = 16, 80, 220
	longestWord                             = 32
	// clausePause follows every clause but the last.
	clausePause = 140 * time.Millisecond
	// level is the root mean square to which all voices are brought.
	level = 0.11
)

// Synthesiser is one voice.
type Synthesiser interface {
	// Synthesise speaks a text at Rate, and at a multiple of the voice's own speed.
	Synthesise(text string, speed float64) []float32
}

// Render speaks a text, and passes on the sound clause by clause for as long as more returns true.
func Render(voice Synthesiser, pitch float64, text string, more func([]float32) bool) {
	all := clauses(text)
	for i, clause := range all {
		// Spoken slowly and played fast, a voice is higher at the same pace.
		samples := trim(sound.Resample(voice.Synthesise(clause, 1/pitch), int(Rate*pitch), Rate))
		if len(samples) > 0 {
			samples = sound.Scale(samples, min(float32(level/sound.Level(samples)), 0.95/sound.Peak(samples)))
		}
		if i < len(all)-1 {
			samples = append(samples, make([]float32, sound.Count(clausePause, Rate))...)
		}
		if !more(samples) {
			return
		}
	}
}

// clauses cuts a text into the parts to synthesise, each with something to say.
func clauses(text string) (all []string) {
	clause, enough := "", firstClause
	flush := func() {
		if strings.ContainsFunc(clause, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			all, enough = append(all, strings.TrimSpace(clause)), laterClause
		}
		clause = ""
	}
	text = pronounceable(text)
	left := len(text)
	for field := range strings.FieldsSeq(text) {
		for word := range slices.Chunk([]byte(field), longestWord) {
			if len(clause)+len(word) > longestClause {
				flush()
			}
			clause += string(word) + " "
		}
		// A few last words would sound cut off by themselves.
		if left -= len(field) + 1; len(clause) >= enough && left >= 2*firstClause && strings.ContainsAny(field[len(field)-1:], ",;:.!?") {
			flush()
		}
	}
	flush()
	return all
}

var plainMarks = strings.NewReplacer("’", "'", "‘", "'", "—", ", ", "–", " - ", "…", "...", "[", " ", "]", " ",
	"€", " euro ", "£", " pound ", "°", " degrees ", "×", " times ", "ß", "ss", "æ", "ae", "ø", "o", "ł", "l")

// pronounceable keeps what an English voice can say. For another script espeak-ng would change to a
// language whose data is not there, and it reads text in double brackets as phonemes.
func pronounceable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r < ' ' || r > '~':
			return ' '
		}
		return r
	}, norm.NFKD.String(plainMarks.Replace(text)))
}

// trim cuts the silence off both ends.
func trim(samples []float32) []float32 {
	const before, after = Rate / 100, Rate / 25
	floor := max(sound.Peak(samples)/50, 1e-3)
	audible := func(s float32) bool { return s > floor || s < -floor }
	first, last := slices.IndexFunc(samples, audible), len(samples)-1
	if first < 0 {
		return nil
	}
	for !audible(samples[last]) {
		last--
	}
	return samples[max(0, first-before):min(len(samples), last+after)]
}
