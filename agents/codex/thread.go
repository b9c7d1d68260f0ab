package codex

import (
	"context"
	"maps"
	"strings"

	"github.com/tidwall/gjson"
)

// open starts or resumes the conversation in a preset, with overrides laid over the user's config.
func (a *agent) open(p preset, config gjson.Result, overrides object) error {
	// There is no cwd here, since Codex would record that folder as trusted in the user's config.toml.
	settings := object{"approvalPolicy": p.approval, "approvalsReviewer": p.reviewer, "config": overrides}
	// To name a sandbox here would drop the user's permission profile, with the paths that it hides.
	profile := config.Get("default_permissions").Str
	if profile != "" && p.sandbox != noSandbox {
		settings["permissions"] = profile
	} else {
		settings["sandbox"] = p.sandbox.name
	}
	if a.Config.Instructions != "" {
		// These replace the user's own.
		settings["developerInstructions"] = strings.TrimSpace(config.Get("developer_instructions").Str + "\n\n" + a.Config.Instructions)
	}
	if a.Config.Model != "" {
		settings["model"] = a.Config.Model
	}
	thread, err := a.openThread(settings)
	if err != nil {
		return err
	}
	a.mu.Lock()
	a.thread = thread.Get("thread.id").Str
	a.mu.Unlock()
	a.opened.policy, a.opened.settings = thread.Get("sandbox.type").Str, object{"sandboxPolicy": thread.Get("sandbox").Value()}
	if settings["permissions"] == nil {
		// Codex may have given less than was asked for, and that stands for the mode's sandbox.
		a.opened.policy = p.sandbox.policy
		return nil
	}
	a.opened.settings = object{"permissions": profile}
	return a.update(context.Background(), a.thread, a.settings(p))
}

func (a *agent) openThread(settings object) (gjson.Result, error) {
	id := a.Config.Resume
	if id == "" {
		return a.call("thread/start", settings)
	}
	resume := object{"threadId": id, "excludeTurns": true, "cwd": a.Config.Folder}
	maps.Copy(resume, settings)
	if opened, err := a.call("thread/resume", resume); err == nil {
		a.SetSession(id)
		return opened, nil
	}
	opened, err := a.call("thread/start", settings)
	if err == nil {
		a.NoticeFreshStart()
	}
	return opened, err
}
