package driver

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

const briefLength = 240

// unprintable matches a run of white space, control characters and terminal colour codes.
var unprintable = regexp.MustCompile(`(\x1b\[[0-9;]*[A-Za-z]|[\s\pC])+`)

func plain(text string) string {
	return strings.TrimSpace(unprintable.ReplaceAllString(strings.ToValidUTF8(text, ""), " "))
}

// Brief returns the start of text as one short, printable line.
func Brief(text string) string {
	start := text[:min(len(text), 16*briefLength)]
	runes := []rune(plain(start))
	if len(runes) <= briefLength && len(start) == len(text) {
		return string(runes)
	}
	return string(runes[:min(len(runes), briefLength)]) + "…"
}

// Subject returns what a tool's input says it works on: its command, path, address or query.
func Subject(input gjson.Result) string {
	for _, key := range []string{"command", "file_path", "filePath", "filepath", "notebook_path", "url", "pattern", "query", "path"} {
		if value := input.Get(key); value.Str != "" {
			return value.Str
		} else if value.IsArray() {
			return value.Raw
		}
	}
	return ""
}
