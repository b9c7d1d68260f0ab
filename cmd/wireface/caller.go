package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/shirou/gopsutil/v4/process"

	"wireface/bus/user"
)

// agentMark is set for every agent, to its face's folder.
const agentMark = "WIREFACE_AGENT_OF"

// maxAncestors ends the walk where reused process ids make a loop.
const maxAncestors = 256

func (a *app) agentEnv(face string) []string {
	return append(os.Environ(), agentMark+"="+a.data.Face(face))
}

// caller returns the face whose agent is running this command, or "" if it is the user. Ancestry finds
// a process that has cleared its environment; the mark finds one that has left its parent.
func (a *app) caller() string {
	if face := a.data.FaceAmong(ancestors()); face != "" {
		return face
	}
	if mark := os.Getenv(agentMark); mark != "" && mark == a.data.Face(filepath.Base(mark)) {
		return filepath.Base(mark)
	}
	return ""
}

// asUser keeps an action from the agents, so that none answers its own request, loosens its own mode
// or speaks as the user.
func (a *app) asUser(do action) action {
	return func(ctx context.Context, c *user.Conn, args []string) error {
		if err := a.requireUser(); err != nil {
			return err
		}
		return do(ctx, c, args)
	}
}

func (a *app) requireUser() error {
	if a.caller() != "" {
		return errors.New("this command acts as the user, so an agent cannot run it: use your own terminal")
	}
	return nil
}

// ancestors returns the ids of this process's parent, its parent and so on.
func ancestors() (pids []int) {
	child := &process.Process{Pid: int32(os.Getpid())}
	for range maxAncestors {
		parent, err := child.Parent()
		if err != nil || younger(parent, child) {
			break
		}
		pids, child = append(pids, int(parent.Pid)), parent
	}
	return pids
}

// younger finds out a process that only has a dead parent's id, which Windows goes on reporting.
func younger(parent, child *process.Process) bool {
	parentBorn, err1 := parent.CreateTime()
	childBorn, err2 := child.CreateTime()
	return runtime.GOOS == "windows" && errors.Join(err1, err2) == nil && parentBorn > childBorn
}
