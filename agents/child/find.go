package child

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// Find returns the start of the command line that runs program, which is a path or a name on the
// PATH of env. A batch file is never run, since cmd.exe would interpret its arguments: an npm shim
// gives way to the executable or the Node script behind it.
func Find(program string, env []string) ([]string, error) {
	path, err := lookPath(program, env)
	if err != nil {
		return nil, err
	}
	script := hasExtension(path, ".js", ".cjs", ".mjs")
	if hasExtension(path, ".cmd", ".bat") {
		if path, script, err = behindShim(path); err != nil {
			return nil, err
		}
	}
	if !script {
		return []string{path}, nil
	}
	node, err := lookPath("node", env)
	if err != nil || hasExtension(node, ".cmd", ".bat") {
		return nil, fmt.Errorf("%s needs Node.js, which is not on PATH", path)
	}
	return []string{node, path}, nil
}

// Getenv returns a variable's value in env, where the last entry wins.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func lookPath(program string, env []string) (string, error) {
	if filepath.Base(program) != program {
		path, err := exec.LookPath(program)
		if err != nil {
			return "", fmt.Errorf("%s is not an executable file", program)
		}
		return filepath.Abs(path)
	}
	for _, dir := range filepath.SplitList(Getenv(env, "PATH")) {
		// A relative entry would let the current folder supply the program.
		if path, err := exec.LookPath(filepath.Join(dir, program)); err == nil && filepath.IsAbs(dir) {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not on PATH", program)
}

// shimTarget matches the path, relative to the shim, to which npm, pnpm and Yarn pass all arguments.
var shimTarget = regexp.MustCompile(`"%(?:dp0%|~dp0)\\?([^"%]+)"\s+%\*`)

// behindShim returns the program that a shim runs, and whether that is a Node script.
func behindShim(shim string) (target string, script bool, err error) {
	text, err := os.ReadFile(shim)
	if err != nil {
		return "", false, err
	}
	if m := shimTarget.FindSubmatch(text); m != nil {
		target = filepath.Join(filepath.Dir(shim), strings.ReplaceAll(string(m[1]), `\`, "/"))
		script = !hasExtension(target, ".exe")
		if _, err := os.Stat(target); err == nil && (!script || bytes.Contains(text, []byte(`\node.exe"`))) {
			return target, script, nil
		}
	}
	return "", false, fmt.Errorf("%s is a batch file with no .exe or Node script behind it", shim)
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}
