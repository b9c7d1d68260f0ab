package prose

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

const (
	openers = `("'“‘«¿¡`
	closers = `)"'”’»`
	// stops and wideStops end a sentence; the wide ones need no space after them.
	stops     = ".!?…" + wideStops
	wideStops = "。！？"
	pauses    = ",;:，、"
	// wrappers are the marks that may stand around a word and are never said.
	wrappers = "*_~[]{}<>"
	// readable are the other signs that a voice can read, or safely skip, within a word.
	readable = "-–/%&+=@#°×"
)

// signs are the symbols that are said as words when they stand alone.
var signs = map[string]string{
	"->": "to", "=>": "to", "→": "to", "&": "and", "&&": "and", "||": "or", "|": "pipe", "/": "or",
	"+": "plus", "×": "times", "=": "equals", "==": "equals", "===": "equals", "%": "percent",
	"!=": "is not", "!==": "is not", "≠": "is not", "≈": "about", "<": "less than", ">": "greater than",
	"<=": "at most", "≤": "at most", ">=": "at least", "≥": "at least", "€": "euros", "£": "pounds",
}

var (
	escapedMark = regexp.MustCompile(`\\([*_#\[\]()<>~!+-]|\.$)`)
	numberSign  = regexp.MustCompile(`^(?:~|#|<=?|>=?|≤|≥|≈)[$€£]?\d`)
	reference   = regexp.MustCompile(`\[\^\w+\]|\]\[\d+\]`)
	product     = regexp.MustCompile(`(\d)\*(\d)`)
	power       = regexp.MustCompile(`(\w)\^(\d)`)
	lowerCamel  = regexp.MustCompile(`(\p{Ll}\p{Ll})(\p{Lu}\p{Ll})`)
)

// word is a run of text between spaces.
type word struct {
	text string
	// coded means that part of it was in a code span.
	coded bool
}

// spoken returns the word as it is said, between the punctuation that opens and closes it. The
// middle is empty if there is nothing to say.
func (w word) spoken() (open, middle, closing string) {
	text := w.text
	if !w.coded {
		text = html.UnescapeString(text)
		if strings.Contains(text, "[") {
			text = reference.ReplaceAllString(text, "")
		}
		if strings.Contains(text, `\`) && !windowsPath.MatchString(text) {
			text = escapedMark.ReplaceAllString(text, "$1")
		}
	}
	if bare := strings.TrimRight(text, ".,"); signs[bare] != "" && bare != "/" || text == "/" {
		return "", signs[bare], text[len(bare):]
	}
	text = strings.ReplaceAll(text, "()", "")
	body := strings.TrimRightFunc(text, func(r rune) bool { return silent(r) || strings.ContainsRune(closers+stops+pauses, r) })
	closing = only(text[len(body):], closers+stops+pauses)
	prefix, body := signBefore(body)
	core := strings.TrimLeft(body, openers+wrappers+"!")
	closing = strings.Replace(closing, ")", "", max(0, strings.Count(core, "(")-strings.Count(core, ")")))
	open = only(body[:len(body)-len(core)], openers)
	middle = plain(shorten(core, w.coded), w.coded)
	if !strings.ContainsFunc(middle, alphanumeric) {
		return "", "", closing
	}
	return open, prefix + middle, closing
}

// signBefore says the sign in "~5", "#12" and "<10", and returns the rest.
func signBefore(text string) (said, rest string) {
	bare := strings.TrimLeft(text, "*_(")
	if !numberSign.MatchString(bare) {
		return "", text
	}
	number := strings.TrimLeft(bare, "~#<>=≤≥≈")
	rest = text[:len(text)-len(bare)] + number
	switch sign := bare[:len(bare)-len(number)]; sign {
	case "~":
		return "about ", rest
	case "#":
		return "number ", rest
	default:
		return signs[sign] + " ", rest
	}
}

// plain parts an identifier into words, and drops every sign that cannot be said.
func plain(text string, coded bool) string {
	if coded {
		text = lowerCamel.ReplaceAllString(text, "$1 $2")
	}
	if strings.ContainsAny(text, "*^") {
		text = power.ReplaceAllString(product.ReplaceAllString(text, "$1 times $2"), "$1 to the $2")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '*' && !coded:
			return -1
		case silent(r), r == '(', r == ')':
			return ' '
		}
		return r
	}, strings.ReplaceAll(strings.TrimLeft(text, "#"), "::", " "))
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " .", ".")
}

// silent reports whether r is markup, an emoji or another sign that is never said.
func silent(r rune) bool {
	if unicode.In(r, unicode.Variation_Selector, unicode.Me) || r == 'ℹ' {
		return true
	}
	return !alphanumeric(r) && !unicode.In(r, unicode.M, unicode.Sc) && !strings.ContainsRune(openers+closers+stops+pauses+readable, r)
}

// only returns the characters of text that are in set.
func only(text, set string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(set, r) {
			return r
		}
		return -1
	}, text)
}
