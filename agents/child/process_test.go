package child_test

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/agents/child"
)

// roles are the programs that the test binary can be. Those that are given an address connect to
// it, so the test learns of their end when the connection closes.
var roles = map[string]func(args []string){
	"cat": func(args []string) {
		fmt.Printf("%q %q ", args, os.Getenv("WORD"))
		_, _ = io.Copy(os.Stdout, os.Stdin)
	},
	"complain": func([]string) {
		fmt.Fprint(os.Stderr, strings.Repeat("noise ", 1e6), "last words")
		syscall.Exit(3)
	},
	// face starts a stubborn child the way that a face does.
	"face": func(args []string) {
		if _, err := child.Start(command("stubborn", args...)); err != nil {
			log.Fatal(err)
		}
		time.Sleep(time.Hour)
	},
	// stubborn reads no input, ignores SIGTERM, and leaves an orphan that does the same.
	"stubborn": func(args []string) {
		if err := exec.Command(args[1], "role", "middle", args[0], args[1]).Run(); err != nil {
			log.Fatal(err)
		}
		linger(args)
	},
	"middle": func(args []string) {
		orphan := exec.Command(args[1], "role", "orphan", args[0])
		detach(orphan)
		if err := orphan.Start(); err != nil {
			log.Fatal(err)
		}
	},
	"orphan": linger,
}

func linger(args []string) {
	signal.Ignore(syscall.SIGTERM)
	conn, err := net.Dial("tcp", args[0])
	if err != nil {
		log.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, conn)
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "role" {
		roles[os.Args[2]](os.Args[3:])
		syscall.Exit(0)
	}
	os.Exit(m.Run())
}

func command(role string, args ...string) child.Command {
	self, _ := os.Executable()
	return child.Command{Argv: append([]string{self, "role", role}, args...), Env: []string{"WORD=bird"}}
}

func start(t *testing.T, c child.Command) *child.Process {
	p, err := child.Start(c)
	require.NoError(t, err)
	p.Listen(func(stdout io.Reader) { _, _ = io.Copy(io.Discard, stdout) })
	t.Cleanup(p.Stop)
	return p
}

func TestArgumentsAndInputArriveUnchanged(t *testing.T) {
	const text = "a & b\n%PATH% \"$(c)\" \\"
	p, err := child.Start(command("cat", text))
	require.NoError(t, err)
	defer p.Stop()
	lines := make(chan string, 1)
	p.Listen(func(stdout io.Reader) {
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		lines <- line
	})
	p.Send("one\ntwo")
	assert.Equal(t, fmt.Sprintf("%q %q %q\n", []string{text}, "bird", "one\ntwo"), <-lines)
}

func TestExitKeepsStatusAndLastWords(t *testing.T) {
	p := start(t, command("complain"))
	<-p.Exited()
	assert.Equal(t, 3, p.State().ExitCode())
	assert.True(t, strings.HasSuffix(p.Stderr(), "noise last words"))
	assert.LessOrEqual(t, len(p.Stderr()), 4096)
}

// family returns the arguments of a stubborn child, and a function that waits for it and its orphan
// to run. That in turn returns a function that waits for both to end.
func family(t *testing.T) (args []string, running func() (gone func())) {
	l, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	t.Cleanup(func() { l.Close() })
	deadline := time.Now().Add(time.Minute)
	require.NoError(t, l.SetDeadline(deadline))

	// Brackets in a process's name confuse readers of /proc.
	program, err := os.ReadFile(command("").Argv[0])
	require.NoError(t, err)
	odd := filepath.Join(t.TempDir(), "a (1) b.exe")
	require.NoError(t, os.WriteFile(odd, program, 0o700))

	return []string{l.Addr().String(), odd}, func() func() {
		var conns [2]net.Conn
		for i := range conns {
			conns[i], err = l.Accept()
			require.NoError(t, err)
			t.Cleanup(func() { conns[i].Close() })
			require.NoError(t, conns[i].SetDeadline(deadline))
		}
		return func() {
			for _, conn := range conns {
				_, err := conn.Read(make([]byte, 1))
				require.NotErrorIs(t, err, os.ErrDeadlineExceeded)
			}
		}
	}
}

func TestStopEndsTheWholeFamilyAndABlockedWrite(t *testing.T) {
	args, running := family(t)
	p := start(t, command("stubborn", args...))
	gone := running()
	written := make(chan error)
	go func() {
		_, err := p.Write(make([]byte, 1<<24))
		written <- err
	}()
	p.Stop()
	gone()
	assert.Error(t, <-written)
}

func TestTheFamilyDiesWithItsParent(t *testing.T) {
	args, running := family(t)
	argv := command("face", args...).Argv
	face := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	require.NoError(t, face.Start())
	gone := running()
	require.NoError(t, face.Process.Kill())
	require.Error(t, face.Wait())
	gone()
}
