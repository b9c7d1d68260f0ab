//go:build linux

package main_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/bus/msg"
)

// seat is a face with a real agent CLI, whose model is scripted.
type seat struct {
	*process
	model *agenttest.Mock
	env   []string
}

// realFace starts the face that is named after an agent, and waits until the agent is ready.
func (d *desk) realFace(agent string, script agenttest.Script, flags ...string) *seat {
	d.t.Helper()
	s := &seat{model: agenttest.NewMock(d.t, script)}
	s.env = agenttest.Env(d.t, agent, s.model)
	s.process = d.face(agent, s.env, flags...)
	d.awaitMember(agent, "is ready", func(m msg.Member) bool { return m.State == msg.Idle && m.Agent == agent })
	return s
}

// byRole scripts a model that answers, comments and concludes with fixed words, a word a chunk.
func byRole(answer, comment, conclusion string) agenttest.Script {
	return func(c *agenttest.Call) {
		reply := answer
		if strings.Contains(c.Prompt, "your turn to comment") {
			reply = comment
		} else if strings.Contains(c.Prompt, "Give your conclusion") {
			reply = conclusion
		}
		c.Say(strings.SplitAfter(reply, " ")...)
	}
}

func TestARealAgentRunsOnlyWhatWasAllowedAndResumes(t *testing.T) {
	for _, agent := range agenttest.Names {
		t.Run(agent, func(t *testing.T) {
			d := newDesk(t)
			d.profile(agent, `{"voice": {"on": false}}`)
			s := d.realFace(agent, func(c *agenttest.Call) {
				switch _, file, touch := strings.Cut(c.Prompt, "Create "); {
				case c.AfterTool:
					c.Say("That is over.")
				case touch:
					c.Shell("touch " + file)
				default:
					c.Say(fmt.Sprint("I remember: ", strings.Contains(c.Body, "Create first.txt")))
				}
			})
			for _, step := range [][2]string{{"deny", "first.txt"}, {"allow", "second.txt"}} {
				say := d.start(nil, "say", "Create "+step[1])
				request := d.awaitRequest()
				require.Contains(t, string(request.Input), "touch "+step[1])
				require.NoFileExists(t, filepath.Join(d.data.Sandbox(), step[1]))
				d.run("permissions", step[0], agent)
				require.Zero(t, say.wait())
			}
			require.NoFileExists(t, filepath.Join(d.data.Sandbox(), "first.txt"))
			require.FileExists(t, filepath.Join(d.data.Sandbox(), "second.txt"))

			s.kill()
			d.eventually("the agent ends with its face", func() bool { return len(d.processes()) == 0 })
			d.face(agent, s.env)
			require.Contains(t, d.run("say", "Do you remember?"), "I remember: true")
		})
	}
}
