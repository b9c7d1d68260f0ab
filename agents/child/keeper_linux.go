package child

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// executable returns a path to this program that holds even after an upgrade replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// adopt makes the keeper the parent of every orphan below it, and returns its program's attributes.
func adopt() *syscall.SysProcAttr {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // in Linux since 3.4
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
