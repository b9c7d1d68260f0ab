package prose

import (
	"regexp"
	"strings"
)

// What is said in place of a run that nobody would spell out.
const (
	aHash = "a hash"
	anID  = "an ID"
)

var (
	// unfinishedPath matches a Windows path that may go on after a space, and pathRest how it does.
	unfinishedPath = regexp.MustCompile(`[A-Za-z]:\\(?:.*\\)?[\w-]+$`)
	pathRest       = regexp.MustCompile(`^[\w(][\w()-]*\\`)

	webAddress  = regexp.MustCompile(`(?i)(?:\b[a-z][a-z0-9+]*://(?:[^/?#]*@)?(?:www\.)?|^www\.)([^/?#:]+)|^((?:[a-z0-9-]+\.)+(?:com|org|net|io|dev))/`)
	windowsPath = regexp.MustCompile(`[A-Za-z]:\\|\\\\\w|\w\\[A-Za-z]`)
	// rooted matches the starts that only a path has.
	rooted    = regexp.MustCompile(`^(?:/|\.|[A-Za-z]:/|[$%]\w+%?/|file:|(?:src|cmd|internal|pkg|lib|bin|docs|usr|etc|node_modules)/)`)
	fileName  = regexp.MustCompile(`\.[A-Za-z]\w{0,9}$`)
	lineMark  = regexp.MustCompile(`(?::|#L)(\d+)(?:-L?(\d+))?(?::\d+)?$`)
	uuid      = regexp.MustCompile(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	hexRun    = regexp.MustCompile(`(?i)\b(?:sha\d+:|0x)?[0-9a-f]{7,}\b`)
	randomRun = regexp.MustCompile(`[A-Za-z0-9+=]{24,}`)
)

// shorten says a URL as its host and a path as its file's name, and names a hash or an id without
// spelling it.
func shorten(text string, coded bool) string {
	if !strings.ContainsAny(text, `/\.:0123456789`) {
		return text
	}
	if match := webAddress.FindStringSubmatchIndex(text); match != nil {
		return text[:match[0]] + string(webAddress.ExpandString(nil, "$1$2", text, match))
	}
	if mark := lineMark.FindStringSubmatch(text); mark != nil {
		file := strings.TrimSuffix(text, mark[0])
		if name := baseName(file, coded); name != file || fileName.MatchString(file) {
			if mark[2] != "" {
				return unspelled(name) + " lines " + mark[1] + " to " + mark[2]
			}
			return unspelled(name) + " line " + mark[1]
		}
	}
	return unspelled(baseName(text, coded))
}

// baseName returns the last part of a path, and anything else, such as "and/or", as it is.
func baseName(text string, coded bool) string {
	path := strings.TrimRight(text, `/\.`)
	cut := strings.LastIndexAny(path, `/\`)
	if cut < 0 && rooted.MatchString(text) || cut < 0 && strings.HasSuffix(text, "/") {
		return path
	}
	name := path[cut+1:]
	deep := coded && strings.Count(text, "/") > 1 && strings.Trim(text, "/0123456789") != ""
	if cut >= 0 && (deep || path != text || path[cut] == '\\' || rooted.MatchString(text) || fileName.MatchString(name)) {
		return name
	}
	return text
}

func unspelled(text string) string {
	text = uuid.ReplaceAllString(text, anID)
	text = hexRun.ReplaceAllStringFunc(text, func(run string) string { return ifMixed(run, 1, aHash) })
	return randomRun.ReplaceAllStringFunc(text, func(run string) string { return ifMixed(run, 4, anID) })
}

// ifMixed returns name if run has a letter and so many digits. Otherwise run is a word or a number.
func ifMixed(run string, digits int, name string) string {
	if n := len(only(run, "0123456789")); n >= digits && n < len(run) {
		return name
	}
	return run
}
