package child_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents/child"
)

func create(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
	return path
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

func TestFindLooksBehindShims(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my tools")
	env := []string{"PATH=" + dir}
	node := create(t, dir, executable("node"), "")
	exe := create(t, dir, "node_modules/a/bin/a.exe", "")
	js := create(t, dir, "node_modules/@b/b/bin/b.js", "")
	bare := create(t, dir, "node_modules/c/bin/c", "")
	const viaNode = "IF EXIST \"%dp0%\\node.exe\" (SET \"_prog=%dp0%\\node.exe\")\r\n"
	for shim, want := range map[string][]string{
		`"%dp0%\node_modules\a\bin\a.exe"   %*`:                      {exe},
		viaNode + `"%_prog%"  "%dp0%\node_modules\@b\b\bin\b.js" %*`: {node, js},
		viaNode + `"%_prog%"  "%dp0%\node_modules\c\bin\c" %*`:       {node, bare},
		`"%~dp0\node.exe"  "%~dp0\node_modules\@b\b\bin\b.js" %*`:    {node, js},
		`"%dp0%\node_modules\gone.exe" %*`:                           nil,
		`"%dp0%\python.exe" "%dp0%\node_modules\c\bin\c" %*`:         nil,
		`echo %*`: nil,
	} {
		create(t, dir, "agent.cmd", "@ECHO off\r\n"+shim+"\r\n")
		name := "agent.cmd"
		if runtime.GOOS == "windows" {
			name = "agent"
		}
		argv, err := child.Find(name, env)
		assert.Equal(t, want, argv, shim)
		if want == nil {
			assert.ErrorContains(t, err, "is a batch file")
		}
	}
}

func TestFindIgnoresTheCurrentFolder(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	create(t, dir, executable("bin/agent"), "")
	_, err := child.Find("agent", []string{"PATH=bin"})
	assert.EqualError(t, err, "agent is not on PATH")
}
