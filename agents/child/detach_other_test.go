//go:build !linux

package child_test

import "os/exec"

// detach does nothing: Windows has no sessions to leave, and macOS cannot follow an orphan into one.
func detach(*exec.Cmd) {}
