package claude

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommandsThatOnlyRead(t *testing.T) {
	for _, command := range []string{
		"ls -la", "cat a.go | head -20", `grep -rn "a\|b > c" --include=*.go . 2>/dev/null | wc -l`, "cd src && git diff HEAD~1 2>&1",
		"find . -name '*.go' -type f", "sed -n '10,20p' main.go", "git log --oneline -5; git status\nls", "rg 'a$' größe", "echo '$(touch x)'",
	} {
		assert.True(t, onlyReads(command), command)
	}
}

func TestCommandsThatMayWrite(t *testing.T) {
	for _, command := range []string{
		"", "touch x", "> x", "ls > x", "ls >> x", "ls 2>x", "ls 2>/dev/nullx", "ls 2>&1x", "ls &> x", "ls; rm x", "ls\nrm x", "ls & rm x", "ls || rm x",
		"ls | tee x", "ls $(rm x)", "ls `rm x`", `ls "$(rm x)"`, "ls \"`rm x`\"", `ls "\"" ; rm x ; "\""`, "cat <(rm x)", "ls #'\nrm x\n'", "ls 'open",
		"A=b ls", "./ls", "ls\rx", "find . -delete", "find . -de'le'te", "find . -{delete,print}", "find . -exec rm {} +", "find . -fprint x", "find *",
		"rg --pre=rm x", "sed -i 1p x", "sed -n 1p -i x", "sed -n 1p -ni x", "sed -n '1p ;w x' y", "sed -n '1w x' y", "git commit", "git -c a=b log",
		"git diff --output=x", "git 'diff x'", "git log --ext-diff", "sort -o x y",
	} {
		assert.False(t, onlyReads(command), command)
	}
}
