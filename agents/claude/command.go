package claude

import (
	"regexp"
	"slices"
	"strings"
)

// token matches the start of a command line that the shell takes as it stands, but for file name
// patterns: a redirection that drops or merges errors, a separator, or a word.
var token = regexp.MustCompile(`^[ \t]*(?:2>(?:&1|/dev/null)(?:[ \t]|$)|(&&|\|\||[|;\n])|((?:[\pL\pN_./:,@%+=*?~^-]|'[^']*'|"(?:[^"$\\` + "`" + `]|\\[\w|.()])*")+))`)

var (
	quoted = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)

	// harmless are the programs that write nothing, whatever their arguments.
	harmless = []string{"cat", "cd", "cut", "diff", "du", "echo", "grep", "head", "ls", "nl", "pwd", "stat", "tail", "tr", "wc", "which"}

	// guarded are the programs that only read, if their arguments, joined by NULs, match must and none matches never.
	guarded = map[string]struct{ must, never *regexp.Regexp }{
		"find": {anything, regexp.MustCompile(`^-(delete|exec|ok|fprint|fls)`)},
		"rg":   {anything, regexp.MustCompile(`^--(pre|hostname-bin)`)},
		"sed":  {regexp.MustCompile(`^-n\x00\d+(,(\d+|\$))?p(\x00|$)`), regexp.MustCompile(`^-([^n]|n.)`)},
		"git":  {regexp.MustCompile(`^(blame|diff|log|ls-files|rev-parse|show|status)(\x00|$)`), regexp.MustCompile(`^--(ou|ext)`)},
	}
	anything = regexp.MustCompile(``)
)

// onlyReads reports whether a shell command is known to change nothing. In doubt it says no.
func onlyReads(line string) bool {
	var words []string
	for line = strings.TrimSpace(line); line != ""; {
		m := token.FindStringSubmatch(line)
		if m == nil {
			return false
		}
		line = line[len(m[0]):]
		if separator, word := m[1], m[2]; word != "" {
			words = append(words, word)
		} else if separator != "" {
			if !programReads(words) {
				return false
			}
			words = nil
		}
	}
	return programReads(words)
}

func programReads(words []string) bool {
	if len(words) == 0 {
		return false
	}
	guard, ok := guarded[words[0]]
	if !ok {
		return slices.Contains(harmless, words[0])
	}
	var args []string
	for _, word := range words[1:] {
		arg := quoted.ReplaceAllString(word, "$1$2")
		// A pattern could match a file that is named like an option.
		if guard.never.MatchString(arg) || strings.ContainsAny(quoted.ReplaceAllString(word, ""), "*?") {
			return false
		}
		args = append(args, arg)
	}
	return guard.must.MatchString(strings.Join(args, "\x00"))
}
