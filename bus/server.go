package bus

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"wireface/data"
)

const (
	loopback = "127.0.0.1"
	// maxPayload holds the largest message even if JSON escapes each of its bytes as six.
	maxPayload = 8 << 20
	// A peer that misses missedPings pings in a row is taken for frozen, and disconnected.
	pingEvery   = 2 * time.Second
	missedPings = 2
)

// Server is the room's NATS server.
type Server struct {
	nats *server.Server
	// Open lets in the clients other than Room, which have been kept waiting.
	Open func()
}

// Serve starts the server of the room in dir, on the room's last port if that is free. The caller
// holds the host lock, and calls Open once the Room client is connected.
func Serve(dir string, log *slog.Logger) (*Server, error) {
	door := doorman{dir: dir, open: make(chan struct{})}
	last, _ := address(dir) // a new room has none
	ns, err := start(door, int(last.Port()), log)
	if err != nil && last.IsValid() {
		ns, err = start(door, 0, log)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the room's bus: %w", err)
	}
	s := &Server{nats: ns, Open: sync.OnceFunc(func() { close(door.open) })}
	if now := ns.Addr().String(); now != last.String() {
		if err := data.WriteFile(filepath.Join(dir, addressFile), []byte(now)); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

func start(door doorman, port int, log *slog.Logger) (*server.Server, error) {
	if port == 0 {
		port = server.RANDOM_PORT
	}
	ns, err := server.NewServer(&server.Options{
		ServerName: "room", Host: loopback, Port: port, NoSigs: true,
		CustomClientAuthentication: door, AuthTimeout: 10,
		MaxPayload: maxPayload, PingInterval: pingEvery, MaxPingsOut: missedPings,
		JetStream: true, StoreDir: door.dir, JetStreamMaxStore: 4 * transcriptBytes,
	})
	if err != nil {
		return nil, err
	}
	logger := &serverLog{log: log, fatal: make(chan error, 1)}
	ns.SetLogger(logger, false, false)
	ns.Start()
	if ns.Addr() != nil {
		return ns, nil
	}
	ns.Shutdown()
	select {
	case err := <-logger.fatal:
		return nil, err
	default:
		return nil, errors.New("the server did not listen")
	}
}

func address(dir string) (netip.AddrPort, error) {
	text, err := os.ReadFile(filepath.Join(dir, addressFile))
	if err != nil {
		return netip.AddrPort{}, err
	}
	return netip.ParseAddrPort(string(text))
}

// Present reports whether a client is connected.
func (s *Server) Present(id ID) bool {
	conns, err := s.nats.Connz(&server.ConnzOptions{User: string(id), Limit: 1})
	return err != nil || len(conns.Conns) > 0
}

// Close stops the server and waits until the transcript is on disk.
func (s *Server) Close() {
	s.Open()
	s.nats.Shutdown()
	s.nats.WaitForShutdown()
}

// serverLog passes the server's warnings on, and keeps its reason for not starting.
type serverLog struct {
	log   *slog.Logger
	fatal chan error
}

func (l *serverLog) Noticef(string, ...any)         {}
func (l *serverLog) Debugf(string, ...any)          {}
func (l *serverLog) Tracef(string, ...any)          {}
func (l *serverLog) Warnf(format string, v ...any)  { l.log.Warn(fmt.Sprintf(format, v...)) }
func (l *serverLog) Errorf(format string, v ...any) { l.log.Error(fmt.Sprintf(format, v...)) }

func (l *serverLog) Fatalf(format string, v ...any) {
	select {
	case l.fatal <- fmt.Errorf(format, v...):
	default:
	}
}
