// Package agenttest is the rig for tests that run agents: the real CLIs, pinned in package.json,
// against a scripted model server with no network but loopback, and a fake ACP agent.
package agenttest

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

// isolatedVariable is set for a test binary that runs in a network namespace of its own.
const isolatedVariable = "WIREFACE_TEST_ISOLATED"

// Main is a TestMain. Except under -short, it runs the tests and benchmarks in a network namespace
// that has only loopback, where the system allows one. It does not return.
func Main(m *testing.M) {
	Isolate()
	os.Exit(m.Run())
}

// Isolate is the first half of Main, for a TestMain that has more to do. It returns only in the
// process that is to run the tests.
func Isolate() {
	flag.Parse()
	if testing.Short() || isolated() {
		return
	}
	enter := []string{"--net", "sh", "-c", `PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"`, "sh"}
	if os.Getuid() != 0 {
		enter = append([]string{"--map-root-user"}, enter...)
	}
	unshare, err := exec.LookPath("unshare")
	if err != nil || exec.Command(unshare, slices.Concat(enter, []string{"true"})...).Run() != nil {
		return
	}
	err = syscall.Exec(unshare, slices.Concat([]string{unshare}, enter, os.Args), append(os.Environ(), isolatedVariable+"=1"))
	log.Fatalf("cannot run %s: %v", unshare, err)
}

func isolated() bool { return os.Getenv(isolatedVariable) != "" }
