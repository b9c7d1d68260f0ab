package codex

import (
	"context"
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

// prepare returns the settings for a turn, and readies the threads if the last turn was of the other kind.
func (a *agent) prepare(readOnly bool) (object, error) {
	settings := a.settings(presets[a.Mode().ID])
	switch {
	case readOnly && a.sealable:
		settings = object{"approvalPolicy": "never", "approvalsReviewer": "user", "permissions": sealProfile}
	case readOnly:
		settings = a.settings(preset{"never", "user", noWrites})
	}
	steps := []object{settings}
	if !readOnly && a.sealable {
		// A hidden path outlasts every change of sandbox but the one to none of Codex's own. The
		// second step brings back the paths that the user hides.
		steps = []object{{"approvalPolicy": "untrusted", "sandboxPolicy": object{"type": "externalSandbox"}}, a.opened.settings, settings}
	}
	a.alignSubagents(readOnly, steps)
	if readOnly == a.held {
		return settings, nil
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
