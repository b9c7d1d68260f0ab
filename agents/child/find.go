package child

import (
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
	if hasExtension(path, ".cmd", ".bat") {
		if path, err = behindShim(path); err != nil {
			return nil, err
		}
	}
	if !hasExtension(path, ".js", ".cjs", ".mjs") {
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

func behindShim(shim string) (string, error) {
	text, err := os.ReadFile(shim)
	if err != nil {
		return "", err
	}
	if m := shimTarget.FindSubmatch(text); m != nil {
		target := filepath.Join(filepath.Dir(shim), strings.ReplaceAll(string(m[1]), `\`, "/"))
		if _, err := os.Stat(target); err == nil && hasExtension(target, ".exe", ".js", ".cjs", ".mjs") {
			return target, nil
		}
	}
	return "", fmt.Errorf("%s is a batch file with no .exe or Node script behind it", shim)
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}
