//go:build unix && !linux

package child

import (
	"os"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

// adopt returns the attributes of the keeper's program. Orphans cannot be adopted here, so one that
// has also left the program's group is out of reach.
func adopt() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
