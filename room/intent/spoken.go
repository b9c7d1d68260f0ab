package intent

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Face is a face as the user can call it. Its ID is like "claude-2"; its Name is the one shown.
type Face struct {
	ID, Name string
	Aliases  []string
}

var (
	// namePart matches a number or a word.
	namePart = regexp.MustCompile(`[0-9]+(?:\.[0-9]+)?|[\pL\pM]+(?:['’]\pL+)?`)
	camel    = regexp.MustCompile(`(\p{Ll}\p{Ll})(\p{Lu})`)

	units = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens = strings.Fields(`twenty thirty forty fifty sixty seventy eighty ninety`)
)

// Spoken returns the ways to say a face's name, the usual one first: "Claude two", "Open Code".
// The face's id follows if it is said differently, and then its aliases.
func Spoken(f Face) []string {
	var ways []string
	for _, name := range f.names() {
		way := say(name)
		if way != "" && !slices.ContainsFunc(ways, func(known string) bool { return sameWay(known, way, name == f.ID) }) {
			ways = append(ways, way)
		}
	}
	return ways
}

// sameWay reports whether two ways differ only in case or, for an id, which has no case to show
// where its words part, in spaces.
func sameWay(a, b string, id bool) bool {
	return strings.EqualFold(a, b) || id && spelling(split(a)) == spelling(split(b))
}

func (f Face) names() []string {
	return slices.DeleteFunc(append([]string{f.Name, f.ID}, f.Aliases...), func(name string) bool { return name == "" })
}

// say writes a name out in words.
func say(name string) string {
	parts := namePart.FindAllString(camel.ReplaceAllString(name, "$1 $2"), -1)
	for i, part := range parts {
		switch first, size := utf8.DecodeRuneInString(part); {
		case !unicode.IsLetter(first) && part[0] <= '9':
			parts[i] = sayNumber(part)
		case i == 0 || size == len(part):
			parts[i] = string(unicode.ToUpper(first)) + part[size:]
		}
	}
	return strings.Join(parts, " ")
}

// sayNumber writes out a number below 100, and any other digit by digit.
func sayNumber(digits string) string {
	if whole, fraction, ok := strings.Cut(digits, "."); ok {
		return sayNumber(whole) + " point " + sayNumber(fraction)
	}
	n, _ := strconv.Atoi(digits)
	switch {
	case len(digits) > 2 || len(digits) == 2 && digits[0] == '0':
		each := make([]string, len(digits))
		for i := range each {
			each[i] = units[digits[i]-'0']
		}
		return strings.Join(each, " ")
	case n < len(units):
		return units[n]
	case n%10 == 0:
		return tens[n/10-2]
	}
	return tens[n/10-2] + " " + units[n%10]
}

// syllables returns words as they are said, so that "claude-2" gives "claude" and "two". A word
// with other marks in it, such as "claude.md", stays whole.
func syllables(words []word) []string {
	var said []string
	for _, w := range words {
		if strings.ContainsAny(w.text, "-_0123456789") && strings.Trim(namePart.ReplaceAllString(w.text, ""), "-_") == "" {
			said = append(said, strings.Fields(strings.ToLower(say(w.text)))...)
		} else {
			said = append(said, w.text)
		}
	}
	return said
}

// spelling is the same for every way to write one name: "Claude-2", "claude 2" and "Claude two".
func spelling(words []word) string { return strings.Join(syllables(words), "") }
