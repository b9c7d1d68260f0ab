package main

import (
	"context"
	"errors"
	"os"
	"slices"

	ps "github.com/mitchellh/go-ps"

	"wireface/bus/msg"
)

// agentMark is set for every agent, to its face's data folder.
const agentMark = "WIREFACE_AGENT_OF"

// maxAncestors ends the walk where a reused process id makes a loop.
const maxAncestors = 256

func (a *app) agentEnv() []string { return append(os.Environ(), agentMark+"="+string(a.data)) }

// asUser keeps an action from the room's agents, so that none answers its own request or speaks as
// the user. The mark finds a process that has left its parent; its ancestry finds one that has
// cleared its environment.
func (a *app) asUser(do action) action {
	return func(ctx context.Context, c *conn, args []string) error {
		if os.Getenv(agentMark) == string(a.data) || descendsFrom(c.roster.Members) {
			return errors.New("this command acts as the user, so an agent cannot run it: use your own terminal")
		}
		return do(ctx, c, args)
	}
}

func descendsFrom(faces []msg.Member) bool {
	pid := os.Getppid()
	for range maxAncestors {
		if slices.ContainsFunc(faces, func(m msg.Member) bool { return m.PID == pid }) {
			return true
		}
		process, err := ps.FindProcess(pid)
		if err != nil || process == nil || process.PPid() == 0 {
			break
		}
		pid = process.PPid()
	}
	return false
}
