package intent

import (
	"regexp"
	"slices"
	"strings"
)

// Double Metaphone and its kin forget where the vowels are, and so hear "Claude" in "cold" and
// "called". The key made here keeps their places, and the kind of the first.

// longSound is the length beyond which a sound is still distinct without a last s: "codec".
const longSound = 5

// spellings rewrite English spelling as sounds, in order.
var spellings = []struct {
	pattern *regexp.Regexp
	sound   string
}{
	{regexp.MustCompile(`'`), ""},
	{regexp.MustCompile(`^kn`), "n"},
	{regexp.MustCompile(`^wr`), "r"},
	{regexp.MustCompile(`c([eiy])`), "s$1"},
	{regexp.MustCompile(`g([ey].)`), "j$1"},
	{regexp.MustCompile(`([aeiouy][^aeiouy]+)e$`), "$1"},
	{regexp.MustCompile(`([aeiouy].*[^aeiouytd])ed$`), "${1}d"},
}

var (
	// letters are replaced in one pass. The capitals stand for sounds that have no letter.
	letters = strings.NewReplacer("ph", "f", "eigh", "a", "gh", "", "ch", "C", "sh", "S", "th", "T", "wh", "w",
		"qu", "kw", "q", "k", "c", "k", "x", "ks", "z", "s",
		"au", "o", "aw", "o", "ow", "o", "ew", "o", "u", "o", "y", "i")
	// numberSounds are the words that are heard in place of a name's number.
	numberSounds = map[string]string{"won": "one", "to": "two", "too": "two", "tree": "three", "for": "four", "fore": "four", "ate": "eight"}
)

// sound is the same for names that sound alike: "Claude" and "cloud", "Codex" and "codecs". Numbers
// and a last single letter tell faces apart, so they are kept as they are.
func sound(words []word) string {
	said, tag := syllables(words), ""
	for len(said) > 1 {
		last := said[len(said)-1]
		if number, ok := numberSounds[last]; ok {
			last = number
		}
		if len(last) > 1 && !slices.Contains(units, last) && !slices.Contains(tens, last) {
			break
		}
		said, tag = said[:len(said)-1], " "+last+tag
	}
	stem := strings.Join(said, "")
	if len(stem) == 1 {
		return stem + "." + tag
	}
	key := soundOf(stem)
	if len(key) > longSound {
		key = strings.TrimSuffix(key, "s")
	}
	return key + tag
}

func soundOf(text string) string {
	for _, rule := range spellings {
		if rule.pattern.MatchString(text) {
			text = rule.pattern.ReplaceAllString(text, rule.sound)
		}
	}
	var key []rune
	var last rune
	vowels := 0
	for i, r := range letters.Replace(text) {
		switch {
		case isVowel(r) && isVowel(last), r == 'h' && i > 0:
			continue
		case isVowel(r):
			if vowels++; vowels > 1 {
				r = 'a'
			}
		case r == 't' && i > 0:
			r = 'd'
		}
		if r != last {
			key = append(key, r)
		}
		last = r
	}
	return string(key)
}

func isVowel(r rune) bool { return r == 'a' || r == 'e' || r == 'i' || r == 'o' }
