//go:build unix && !linux

package child

import (
	"os"
	"syscall"

	"github.com/mitchellh/go-ps"
)

func executable() (string, error) { return os.Executable() }

// adopt returns the attributes of the keeper's program. Orphans cannot be adopted here, so one that
// has also left the program's group is out of reach.
func adopt() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func childrenByParent() map[int][]int {
	all, _ := ps.Processes() // without a list, the group is still killed
	children := map[int][]int{}
	for _, p := range all {
		children[p.PPid()] = append(children[p.PPid()], p.Pid())
	}
	return children
}
