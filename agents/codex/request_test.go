package codex

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScriptDropsOnlyTheSystemsShell(t *testing.T) {
	for command, want := range map[string]string{
		`/bin/bash -lc 'ls | rm x'`: "ls | rm x",
		`/bin/zsh -c "echo 'a'"`:    "echo 'a'",
		`/usr/bin/sh -lc make`:      "make",
	} {
		assert.Equal(t, want, script(command))
	}
	for _, command := range []string{`./bash -lc 'ls'`, `/bin/bash -lc 'ls' 'more'`, `/bin/bash -lc "a\"b"`, `/bin/bash -lc 'ls'"; rm x"`} {
		assert.Equal(t, command, script(command))
	}
}
