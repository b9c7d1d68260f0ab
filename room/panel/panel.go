// Package panel serves a room's web page on loopback: the roster, the conversation and the user's controls.
//
// The panel keeps no state of the room. Each request joins the bus as a user, as a command does, so
// any host can serve a page that another one opened.
//
// The page can approve shell commands, so it is guarded like a shell: guard.go decides which requests
// are looked at, and keys.go who may read and write.
package panel

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"wireface/bus"
)

// patience is how long a browser may take to send a request, or to accept one piece of a stream.
const patience = 30 * time.Second

// Panel is a running panel.
type Panel struct {
	dir  string
	addr string
	// host tells this panel from those of the room's earlier and later hosts.
	host   string
	keys   *keys
	server *http.Server
	cancel context.CancelFunc
	// busy is read-locked by every request that is on the bus, so that Close can wait for them.
	busy sync.RWMutex
}

// Start serves the panel of the room whose folder is dir. It does not wait for the room's bus.
func Start(dir string, log *slog.Logger) (*Panel, error) {
	secret, err := bus.Key(dir, "panel")
	if err != nil {
		return nil, fmt.Errorf("cannot read the room's credentials: %w", err)
	}
	listener, err := listen(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot start the panel: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	addr := listener.Addr().String()
	p := &Panel{dir: dir, addr: addr, host: rand.Text(), keys: newKeys(secret, addr), cancel: cancel}
	p.server = &http.Server{
		Handler:                      guard(addr, p.routes()),
		BaseContext:                  func(net.Listener) context.Context { return ctx },
		ReadTimeout:                  patience,
		MaxHeaderBytes:               256 << 10, // browsers send us the cookies of every other local port
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	p.busy.RLock()
	go func() {
		defer p.busy.RUnlock()
		if err := p.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the panel has stopped", "error", err)
		}
	}()
	return p, nil
}

// Link returns an address that opens the panel once, within five minutes. It is safe for concurrent use.
func (p *Panel) Link() string { return "http://" + p.addr + "/#" + p.keys.newCode() }

// Close frees the port and ends every request. Open pages wait for the next host. It is safe to call twice.
func (p *Panel) Close() {
	p.server.Close()
	p.cancel()
	p.busy.Lock()
	defer p.busy.Unlock()
}
