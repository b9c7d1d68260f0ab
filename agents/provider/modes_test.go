package provider_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/agents"
	"wireface/agents/agenttest"
)

// write calls the agent's own tool for writing a file.
func (r *rig) write(c *agenttest.Call, name, text string) {
	switch r.name {
	case "claude":
		c.Tool("Write", object{"file_path": r.inFolder(name), "content": text})
	case "codex":
		c.Tool("exec_command", object{"cmd": "apply_patch <<'E'\n*** Begin Patch\n*** Add File: " + name + "\n+" + text + "\n*** End Patch\nE"})
	case "copilot":
		c.Tool("create", object{"path": r.inFolder(name), "file_text": text})
	case "pi":
		c.Tool("write", object{"path": r.inFolder(name), "content": text})
	default:
		c.Tool("write", object{"filePath": r.inFolder(name), "content": text})
	}
}

// writing has the model answer each prompt by writing the file that it names.
func (r *rig) writing() *rig {
	r.setScript(func(c *agenttest.Call) {
		if c.AfterTool {
			c.Say("Done.")
		} else {
			r.write(c, c.Prompt, "a walrus")
		}
	})
	return r
}

func TestEditsAreAsked(t *testing.T) {
	eachCLI(t, func(t *testing.T, r *rig) {
		r.cfg.Mode = map[string]string{"codex": "ask"}[r.name]
		turn := r.writing().start().begin("note")
		q := turn.question()
		assert.Regexp(t, "^(edit|write) "+r.inFolder("note")+"$", q.Action)
		assert.Contains(t, string(q.Input), "a walrus")
		assert.NoFileExists(t, r.inFolder("note"))
		q.answer <- agents.Decision{Allow: true}
		turn.reply()
		assert.FileExists(t, r.inFolder("note"))
		assert.Len(t, turn.tools, 1)
		assert.Empty(t, r.noticed())
	})
}
