package codex

import "errors"

// endWork ends what Codex leaves running after an interruption: the turn's commands, and its
// subagents with theirs. What earlier turns left in the background, such as a server, goes on.
func (a *agent) endWork(t *turn) {
	err := a.endCommands(t, a.thread)
	for thread, id := range t.subagents.Range {
		a.interrupt(thread.(string), id.(string))
		err = errors.Join(err, a.endCommands(t, thread.(string)))
	}
	if err != nil && a.Err() == nil {
		a.Noticef("was interrupted, but a command of its turn may still be running.")
	}
}

func (a *agent) interrupt(thread, turn string) {
	// This fails when the turn has ended by itself, which does as well.
	_, _ = a.call("turn/interrupt", object{"threadId": thread, "turnId": turn})
}

func (a *agent) endCommands(t *turn, thread string) error {
	terminals, err := a.call("thread/backgroundTerminals/list", object{"threadId": thread})
	for _, terminal := range terminals.Get("data").Array() {
		if _, ours := t.commands.Load(terminal.Get("itemId").Str); ours {
			_, failed := a.call("thread/backgroundTerminals/terminate", object{"threadId": thread, "processId": terminal.Get("processId").Str})
			err = errors.Join(err, failed)
		}
	}
	return err
}
