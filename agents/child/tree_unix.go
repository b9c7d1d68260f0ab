//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

// tree is a process and all that it starts.
type tree struct {
	keeper *os.Process
	// lifeline is a pipe to the keeper. The system closes it too, however this process dies.
	lifeline *os.File
}

// startTree runs cmd under a keeper, in a session that no terminal's signals reach.
func startTree(cmd *exec.Cmd) (*tree, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	r, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	cmd.Path, cmd.Args = self, append([]string{keeperName}, cmd.Args...)
	cmd.ExtraFiles = []*os.File{r}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		lifeline.Close()
		return nil, err
	}
	return &tree{keeper: cmd.Process, lifeline: lifeline}, nil
}

// end has every process of the tree terminated, and killed if it lingers.
func (t *tree) end() { t.lifeline.Close() }

// abandon is the last resort when end had no effect.
func (t *tree) abandon() {
	signalDescendants(t.keeper.Pid, syscall.SIGKILL)
	_ = t.keeper.Kill()
}
