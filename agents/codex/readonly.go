package codex

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tidwall/gjson"
)

// sealProfile names a read-only sandbox that nothing leaves. A command that the user's rules allow
// runs outside any other, but Codex never drops a sandbox that hides a path.
const sealProfile = "wireface-read-only"

// planSeal returns the configuration that defines sealProfile, for this process only. There is none
// where an administrator's requirements or the weaker Windows sandboxes may rule it out.
func (a *agent) planSeal(codexHome string, config gjson.Result) object {
	managed, err := a.call("configRequirements/read", nil)
	a.sealable = err == nil && !managed.Get("requirements").IsObject() &&
		(runtime.GOOS != "windows" || config.Get("windows.sandbox").Str == "elevated")
	if !a.sealable {
		a.unheld = slices.ContainsFunc([]string{codexHome, filepath.Join(a.Config.Folder, ".codex")}, func(folder string) bool {
			rules, _ := os.ReadDir(filepath.Join(folder, "rules")) // most have no such folder
			return len(rules) > 0
		})
		return nil
	}
	return object{"permissions." + sealProfile: object{"extends": ":read-only", "filesystem": object{filepath.Join(codexHome, sealProfile): "deny"}}}
}

// prepare returns the settings for a turn. When read-only turns begin or end it also gives them to
// the subagents, which would keep their own when they get more work.
func (a *agent) prepare(readOnly bool) (object, error) {
	settings := a.settings(presets[a.Mode().ID])
	switch {
	case readOnly && a.sealable:
		settings = object{"approvalPolicy": "never", "approvalsReviewer": "user", "permissions": sealProfile}
	case readOnly:
		settings = a.settings(preset{"never", "user", noWrites})
	}
	if readOnly == a.held {
		return settings, nil
	}
	steps := []object{settings}
	if !readOnly && a.sealable {
		// A hidden path outlasts every change of sandbox but the one to none of Codex's own. The
		// second step brings back the paths that the user hides.
		steps = []object{{"approvalPolicy": "untrusted", "sandboxPolicy": object{"type": "externalSandbox"}}, a.opened.settings, settings}
	}
	for _, thread := range a.subagents() {
		_ = a.apply(thread, steps) // this fails for one that has been closed
	}
	if err := a.apply(a.thread, steps); err != nil {
		return nil, err
	}
	a.held = readOnly
	return settings, nil
}

func (a *agent) apply(thread string, steps []object) error {
	for _, settings := range steps {
		if err := a.update(context.Background(), thread, settings); err != nil {
			return err
		}
	}
	return nil
}

// subagents returns the threads that have worked beside the main one.
func (a *agent) subagents() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Keys(a.delegates))
}
