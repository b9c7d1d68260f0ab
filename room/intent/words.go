package intent

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// breaks are the marks at which a speaker would pause.
const breaks = ",.;:!?\n"

// word is a run of text between spaces or commas, without the punctuation around it.
type word struct {
	// text is in lower case, without accents. Inner marks stay, so "claude.md" is not "claude".
	text string
	// before and after are the punctuation around it.
	before, after string
}

// paused reports whether punctuation sets the word off from the next.
func (w word) paused() bool { return strings.ContainsAny(w.after, breaks+"-") }

// quoted reports whether the word is only mentioned: in quotes, as code, or as part of a path.
func (w word) quoted() bool {
	return strings.ContainsAny(w.before, "\"'`“«[(</\\.#$-") || strings.ContainsAny(w.after, "/\\(=")
}

// split returns the words of text.
func split(text string) []word {
	var words []word
	text = strings.Map(fold, norm.NFKD.String(text))
	for {
		start := strings.IndexFunc(text, alphanumeric)
		if start < 0 {
			start = len(text)
		}
		gap := text[:start]
		text = text[start:]
		// The marks that touch the next word are its own; the rest close the last one.
		own := strings.LastIndexFunc(gap, parts) + 1
		if text == "" || own == 0 && len(words) > 0 {
			own = len(gap)
		}
		if len(words) > 0 {
			words[len(words)-1].after = gap[:own]
		}
		if text == "" {
			return words
		}
		run := firstRun(text)
		words, text = append(words, word{text: run, before: gap[own:]}), text[len(run):]
	}
}

// firstRun returns the word that text starts with.
func firstRun(text string) string {
	for i, r := range text {
		if parts(r) || strings.HasPrefix(text[i:], "..") {
			text = text[:i]
			break
		}
	}
	return strings.TrimRightFunc(text, func(r rune) bool { return !alphanumeric(r) })
}

// parts reports whether r parts words even with no space beside it.
func parts(r rune) bool { return r == ' ' || r == '\n' || r == ',' || r == ';' || r == '!' || r == '?' }

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// fold evens out case, accents, apostrophes, dashes and spaces.
func fold(r rune) rune {
	switch {
	case r == '’', r == '‘', r == 'ʼ':
		return '\''
	case r == '—', r == '–':
		return ','
	case r != '\n' && unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return -1
	}
	return unicode.ToLower(r)
}

// phrases is a set of words, or of runs of words.
type phrases map[string]bool

// maxPhrase is the most words in a phrase.
const maxPhrase = 5

// list reads phrases that are parted by white space, with _ between the words of each.
func list(text string) phrases {
	set := phrases{}
	for phrase := range strings.FieldsSeq(text) {
		set[strings.ReplaceAll(phrase, "_", " ")] = true
	}
	return set
}

// match returns the number of words in the longest phrase that words start with.
func (p phrases) match(words []word) int {
	longest, phrase := 0, ""
	for i, w := range words[:min(len(words), maxPhrase)] {
		if phrase += w.text; p[phrase] {
			longest = i + 1
		}
		phrase += " "
	}
	return longest
}

// opens reports whether words start with one of the phrases.
func (p phrases) opens(words []word) bool { return p.match(words) > 0 }

// within reports whether one of the phrases is anywhere in words.
func (p phrases) within(words []word) bool {
	for i := range words {
		if p.opens(words[i:]) {
			return true
		}
	}
	return false
}

// closes reports whether words end with one of the phrases.
func (p phrases) closes(words []word) bool {
	for size := 1; size <= min(len(words), maxPhrase); size++ {
		if p.match(words[len(words)-size:]) == size {
			return true
		}
	}
	return false
}

// skip returns words without the phrases, of any of the sets, that they start with.
func skip(words []word, sets ...phrases) []word {
	for {
		size := 0
		for _, set := range sets {
			size = max(size, set.match(words))
		}
		if size == 0 {
			return words
		}
		words = words[size:]
	}
}
