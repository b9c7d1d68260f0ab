//go:build unix

package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	// keeperName, as the first argument, marks a keeper. Unlike a variable, it is not inherited.
	keeperName = "wireface-keeper"
	lifelineFD = 3
)

func init() {
	if len(os.Args) > 1 && os.Args[0] == keeperName {
		syscall.Exit(keep(os.Args[1:]))
	}
}

// keep runs argv until it ends or the lifeline closes, then ends all that is left below it.
// It returns the program's exit status, the way a shell would.
func keep(argv []string) int {
	syscall.CloseOnExec(lifelineFD)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		stop <- syscall.SIGHUP
	}()

	pid, err := syscall.ForkExec(argv[0], argv, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: adopt()})
	if err != nil {
		fmt.Fprintf(os.Stderr, "cannot run %s: %v\n", argv[0], err)
		return 126
	}
	// The parent must notice when the program closes these.
	os.Stdin.Close()
	os.Stdout.Close()

	status, childless := make(chan int, 1), make(chan struct{})
	go func() {
		reap(pid, status)
		close(childless)
	}()
	select {
	case code := <-status:
		sweep(pid, childless)
		return code
	case <-stop:
		sweep(pid, childless)
		return 128 + int(syscall.SIGTERM)
	}
}

// reap collects children, adopted ones too, until there are none, and reports how pid ended.
func reap(pid int, status chan<- int) {
	for {
		var ws syscall.WaitStatus
		switch ended, err := syscall.Wait4(-1, &ws, 0, nil); {
		case errors.Is(err, syscall.ECHILD):
			return
		case ended == pid && ws.Signaled():
			status <- 128 + int(ws.Signal())
		case ended == pid:
			status <- ws.ExitStatus()
		}
	}
}

// sweep terminates every descendant, then kills those that are left, again and again since they may fork.
func sweep(group int, childless <-chan struct{}) {
	signalDescendants(os.Getpid(), syscall.SIGTERM)
	within(grace, childless)
	// Where orphans cannot be adopted, the group is the only way to reach them.
	_ = syscall.Kill(-group, syscall.SIGKILL)
	for deadline := time.Now().Add(grace); !within(grace/50, childless) && time.Now().Before(deadline); {
		signalDescendants(os.Getpid(), syscall.SIGKILL)
	}
}

// signalDescendants goes by parentage, because agents put their commands in groups and sessions of their own.
func signalDescendants(root int, sig syscall.Signal) {
	children := childrenByParent()
	for queue := children[root]; len(queue) > 0; queue = queue[1:] {
		pid := queue[0]
		_ = syscall.Kill(pid, sig)
		queue = append(queue, children[pid]...)
		delete(children, pid)
	}
}
