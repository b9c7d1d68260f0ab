package child

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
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

// childrenByParent reads /proc itself, since go-ps misses a process whose name has a ")".
func childrenByParent() map[int][]int {
	entries, _ := os.ReadDir("/proc") // without a list, the group is still killed
	children := map[int][]int{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // empty if it has just ended
		var state string
		var parent int
		if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent); err == nil {
			children[parent] = append(children[parent], pid)
		}
	}
	return children
}
