package codex

import (
	"regexp"
	"strings"
)

var (
	// linked matches the start of a link that makes Codex attach a skill or a plugin: [$name](path).
	linked = regexp.MustCompile(`\[([$@])([\w:-]+\]\s*\()`)
	// named matches what attaches a skill if one has that name.
	named = regexp.MustCompile(`\$[\w:-]+`)
)

// withoutMentions breaks mentions up with a space. Other text, such as $HOME, stays as it is.
func (a *agent) withoutMentions(text string) string {
	text = linked.ReplaceAllString(text, "[$1 $2")
	if !named.MatchString(text) {
		return text
	}
	list, err := a.call("skills/list", object{"cwds": []string{a.Config.Folder}})
	skills := map[string]bool{}
	for _, name := range list.Get("data.0.skills.#.name").Array() {
		skills[strings.ToLower(name.Str)] = true
	}
	return named.ReplaceAllStringFunc(text, func(mention string) string {
		if name := mention[1:]; err != nil || skills[strings.ToLower(name)] {
			return "$ " + name
		}
		return mention
	})
}
