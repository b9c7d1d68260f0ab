package provider_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
	"wireface/agents/child"
)

// unprivileged has the CLI run as an ordinary user who owns the test's folders.
func (r *rig) unprivileged() *rig {
	cli, err := child.Find(r.name, r.cfg.Env)
	require.NoError(r, err)
	ids, err := os.ReadFile("/proc/self/uid_map")
	require.NoError(r, err)
	// The program is passed open, since that user may not enter the folder that holds it.
	script := fmt.Sprintf(`chown -R 65534:65534 '%s' && exec setpriv --reuid=65534 --regid=65534 --clear-groups /proc/self/fd/3 "$@" 3<'%s'`,
		filepath.Dir(r.cfg.Folder), cli[0])
	// An ordinary user is root only in the tests' namespace, and can be themselves again.
	if outside := strings.Fields(string(ids))[1]; outside != "0" {
		script = fmt.Sprintf(`exec unshare --map-user=%s '%s' "$@"`, outside, cli[0])
	}
	r.cfg.Path = r.inHome("unprivileged")
	agenttest.WriteFile(r, r.cfg.Path, "#!/bin/sh\n"+script+"\n")
	return r
}
