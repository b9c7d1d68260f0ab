package listening

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// hopeless is the score below which a spelling is not followed any further.
	hopeless = -10.0
	// detours is how many predictions, beyond those already made, one score may cost.
	detours = 8
)

// A score is the natural logarithm of a probability.
var impossible = math.Inf(-1)

type choice struct {
	token int
	score float64
}

// reading asks a Decoder about one clip, and remembers the answers. After an error it predicts only
// the end of the text, and keeps the error in err.
type reading struct {
	vocabulary *Vocabulary
	decoder    Decoder
	// known holds the likely next tokens, best first, for each run of tokens.
	known map[string][]choice
	err   error
}

func key(tokens []int) string { return fmt.Sprint(tokens) }

// predict learns what follows each of the n longest prefixes of tokens.
func (r *reading) predict(tokens []int, n int) {
	rows, err := r.decoder.Predict(tokens, n)
	r.err = cmp.Or(r.err, err)
	for i, logits := range rows {
		r.known[key(tokens[:len(tokens)-n+1+i])] = likely(logits)
	}
}

func (r *reading) next(tokens []int) []choice {
	if _, ok := r.known[key(tokens)]; !ok && r.err == nil {
		r.predict(tokens, 1)
	}
	if choices := r.known[key(tokens)]; len(choices) > 0 {
		return choices
	}
	return []choice{{endToken, impossible}}
}

// likely turns logits into scores, and keeps those that are not hopeless.
func likely(logits []float32) (choices []choice) {
	top, sum := float64(slices.Max(logits)), 0.0
	for token, logit := range logits {
		if score := float64(logit) - top; score > hopeless {
			choices = append(choices, choice{token, score})
			sum += math.Exp(score)
		}
	}
	for i := range choices {
		choices[i].score -= math.Log(sum)
	}
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
	return choices
}

// write goes on from an opening with the likeliest tokens, up to a limit. It checks a draft of them
// in one pass, and so pays only for what comes after the part that still holds.
func (r *reading) write(opening, draft []int, limit int) []int {
	tokens := slices.Clone(opening)
	r.predict(slices.Concat(opening, draft), len(draft)+1)
	for len(tokens) < limit {
		token := r.next(tokens)[0].token
		if token == endToken {
			break
		}
		tokens = append(tokens, token)
		if n := loop(tokens); n > 0 {
			return tokens[:len(tokens)-n]
		}
	}
	return tokens
}

// loop returns how many of the last tokens only repeat, if the decoder is going round in circles.
func loop(tokens []int) int {
	for period := 1; period <= 24; period++ {
		repeats := max(2, 8/period) * period
		if from := len(tokens) - repeats; from >= period && slices.Equal(tokens[from:], tokens[from-period:len(tokens)-period]) {
			return repeats
		}
	}
	return 0
}

// opens scores the clip's beginning with a text, and says scores its being just that text.
func (r *reading) opens(text string) float64 {
	score, _ := r.spell(text, false)
	return score
}

func (r *reading) says(text string) float64 {
	score, _ := r.spell(text, true)
	return score
}

// follows scores the tokens from an index on, given those before it.
func (r *reading) follows(tokens []int, from int) (score float64) {
	for ; from < len(tokens); from++ {
		choices := r.next(tokens[:from])
		i := slices.IndexFunc(choices, func(c choice) bool { return c.token == tokens[from] })
		if i < 0 {
			return impossible
		}
		score += choices[i].score
	}
	return score
}

// comma returns the comma that may follow some tokens.
func (r *reading) comma(tokens []int) choice {
	for _, c := range r.next(tokens) {
		if r.vocabulary.piece(c.token) == "," {
			return c
		}
	}
	return choice{score: impossible}
}

// spell adds up the ways to write a text's letters, whatever their case, spacing and punctuation,
// and returns the first that it finds. It follows the likeliest way first, and stops when the rest
// can add little.
func (r *reading) spell(text string, whole bool) (total float64, first []int) {
	type path struct {
		tokens []int
		rest   string
		score  float64
	}
	total, paths := impossible, []path{{rest: letters(text)}}
	for budget := detours; len(paths) > 0 && budget > 0; {
		slices.SortFunc(paths, func(a, b path) int { return cmp.Compare(a.score, b.score) })
		p := paths[len(paths)-1]
		if paths = paths[:len(paths)-1]; p.score < total-2 {
			break
		}
		if _, ok := r.known[key(p.tokens)]; !ok {
			budget--
		}
		for _, c := range r.next(p.tokens) {
			score := p.score + c.score
			if score < hopeless {
				break
			}
			rest, fits := strings.CutPrefix(p.rest, letters(r.vocabulary.piece(c.token)))
			switch {
			case c.token == endToken:
				if rest == "" {
					total = either(total, score)
				}
			case fits && rest == "" && !whole:
				if total = either(total, score); first == nil {
					first = append(slices.Clip(p.tokens), c.token)
				}
			case fits:
				paths = append(paths, path{append(slices.Clip(p.tokens), c.token), rest, score})
			}
		}
	}
	return total, first
}

// either adds two probabilities that are given as scores.
func either(a, b float64) float64 {
	if a == impossible {
		return b
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}
