package consent

import (
	"regexp"
	"strings"
	"unicode"
)

// maxSpoken is the most bytes of speech that a listener can be asked to follow: about 15 s.
const maxSpoken = 240

var (
	// odd matches what a voice cannot convey: control characters, letters that may only look like
	// others, a command whose output becomes part of another, and a run that is no word.
	odd = regexp.MustCompile("[^ -~]|`|[$<>]\\(|[A-Za-z0-9]{32}")
	// token matches a run of letters and digits, a doubled operator, or one sign.
	token     = regexp.MustCompile(`[A-Za-z0-9]+|&&|\|\||>>|<<|.`)
	operator  = regexp.MustCompile(`^(?:&&?|\|\|?|;|>>?|<<?)$`)
	flag      = regexp.MustCompile(`^--?[A-Za-z0-9]`)
	shortFlag = regexp.MustCompile(`^-[A-Za-z]{1,3}$`)
	// proseWord matches a word of a sentence, and the mark after it.
	proseWord  = regexp.MustCompile(`^[("]?([A-Za-z0-9]+(?:['-][A-Za-z]+)*)[)"]?([,.:;?!]?)[)"]?$`)
	typography = strings.NewReplacer("’", "'", "“", `"`, "”", `"`, " — ", ", ", "—", ", ", " – ", ", ", " - ", ", ")
)

// signs names each sign by its shape and not by its effect, which depends on the shell and on quotes.
var signs = map[string]string{
	"&&": "double ampersand", "||": "double pipe", ">>": "double greater-than", "<<": "double less-than",
	"!": "exclamation mark", `"`: "quote", "#": "hash", "$": "dollar", "%": "percent", "&": "ampersand",
	"'": "single quote", "(": "open paren", ")": "close paren", "*": "star", "+": "plus", ",": "comma",
	"-": "hyphen", ".": "dot", "/": "slash", ":": "colon", ";": "semicolon", "<": "less-than", "=": "equals",
	">": "greater-than", "?": "question mark", "@": "at sign", "[": "open bracket", `\`: "backslash",
	"]": "close bracket", "^": "caret", "_": "underscore", "{": "open brace", "|": "pipe", "}": "close brace",
	"~": "tilde",
}

// aloud returns text as a style says it, or nothing if it cannot be heard in full.
func aloud(text string, style func(string) string) string {
	if text = strings.Trim(text, " "); len(text) > maxSpoken || odd.MatchString(text) {
		return ""
	}
	if text = strings.TrimSuffix(style(text), ","); len(text) > maxSpoken {
		return ""
	}
	return text
}

// prose returns a sentence or a label as it is said, or nothing if it cannot be heard in full.
func prose(text string) string { return aloud(typography.Replace(text), narrate) }

// narrate leaves the words of a sentence as they are, and dictates the rest: "C++" is not "C".
func narrate(text string) string {
	var said []string
	for field := range strings.FieldsSeq(text) {
		if word := proseWord.FindStringSubmatch(field); word != nil {
			said = append(said, word[1]+word[2])
		} else {
			code := strings.TrimRight(field, ",?")
			said = append(said, strings.Join(dictateField(code), " ")+field[len(code):])
		}
	}
	return strings.Join(said, " ")
}

// dictate says an action sign by sign. A space is said wherever it could be missed and would
// matter: "rm -r / tmp" is not "rm -r /tmp".
func dictate(action string) string {
	var said []string
	fields := strings.Fields(action)
	for i, field := range fields {
		if i > 1 && needsSpace(fields[i-1], field) {
			said = append(said, "space")
		}
		said = append(said, dictateField(field)...)
	}
	return strings.Join(said, " ")
}

func needsSpace(before, after string) bool {
	if operator.MatchString(before) || operator.MatchString(after) || strings.HasSuffix(before, ";") || flag.MatchString(after) {
		return false
	}
	return signs[before[len(before)-1:]] != "" || signs[after[:1]] != ""
}

func dictateField(field string) (said []string) {
	if shortFlag.MatchString(field) {
		said = append(said, "dash")
		for _, letter := range field[1:] {
			if unicode.IsUpper(letter) {
				said = append(said, "capital")
			}
			said = append(said, letterName(letter))
		}
		return said
	}
	// A dash starts a flag, and a hyphen is anywhere else, so "a -b" does not sound like "a-b".
	for flag.MatchString(field) {
		said, field = append(said, "dash"), field[1:]
	}
	for _, t := range token.FindAllString(field, -1) {
		if name, ok := signs[t]; ok {
			t = name
		}
		said = append(said, t)
	}
	return said
}

// letterName spells a letter. Without a comma after it, a voice reads A as the article.
func letterName(letter rune) string {
	if letter = unicode.ToUpper(letter); letter == 'A' {
		return "A,"
	}
	return string(letter)
}
