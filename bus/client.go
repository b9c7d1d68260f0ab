package bus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	backlog      = 16384
	redialEvery  = 10 * time.Millisecond
	callTimeout  = 5 * time.Second
	hostPatience = 2 * time.Second
	errorHeader  = "Wireface-Error"
)

// Errors of a call that got no answer.
var (
	ErrNoAnswer = errors.New("the room's host is not answering: if it is frozen, wake it or end it, and another face will take over")
	ErrClosed   = errors.New("the room has closed")
)

// Connected arrives in the inbox on the first connection and on every later one, perhaps to a new host.
type Connected struct{}

// Disconnected arrives in the inbox when the host has gone, or has stopped answering.
type Disconnected struct{}

// Hostless arrives in the inbox when there has been no host for longer than a change of host takes.
type Hostless struct{}

// Delivery is a message that has arrived: a value from bus/msg, or Connected, Disconnected or Hostless.
type Delivery struct {
	From ID
	Msg  any
	raw  *nats.Msg
}

// Reply answers a Call with a result or an error. It does nothing for a message that came by Send.
func (d Delivery) Reply(result any, err error) {
	if d.raw == nil || d.raw.Reply == "" {
		return
	}
	reply := nats.NewMsg(d.raw.Reply)
	if err == nil {
		reply.Data, err = json.Marshal(result)
	}
	if err != nil {
		reply.Header.Set(errorHeader, "1")
		reply.Data = []byte(err.Error())
	}
	_ = d.raw.RespondMsg(reply) // if this is lost, the caller times out
}

// Client is one connection to a room. It follows the room from host to host, and closes by itself
// once the last face has left. Its methods are safe for concurrent use.
type Client struct {
	id     ID
	dir    string
	conn   *nats.Conn
	inbox  chan Delivery
	closed chan struct{}
	stop   func()
}

// Connect joins the bus of the room in dir. It does not wait for a host: Connected tells when there is one.
func Connect(dir string, id ID) (*Client, error) {
	_, err := password(dir, id)
	if err != nil {
		return nil, fmt.Errorf("cannot read the room's credentials: %w", err)
	}
	c := &Client{id: id, dir: dir, inbox: make(chan Delivery), closed: make(chan struct{})}
	c.stop = sync.OnceFunc(func() { close(c.closed) })
	links := make(chan any, 64)
	link := func(change any) {
		select {
		case links <- change:
		default: // nobody reads the inbox
		}
	}
	c.conn, err = nats.Connect("nats://"+loopback,
		nats.UserInfoHandler(func() (string, string) {
			pass, _ := password(dir, id) // it is new with each run of the room; without it the server refuses
			return string(id), pass
		}),
		nats.IgnoreAuthErrorAbort(), // the room's last port may be another room's by now
		nats.CustomInboxPrefix(id.inbox()),
		nats.SetCustomDialer(dialer{c}), nats.SkipHostLookup(), nats.RetryOnFailedConnect(true),
		nats.MaxReconnects(-1), nats.ReconnectWait(redialEvery), nats.ReconnectJitter(redialEvery/2, 0),
		nats.ReconnectBufSize(-1), nats.PingInterval(pingEvery), nats.MaxPingsOutstanding(missedPings),
		nats.ConnectHandler(func(*nats.Conn) { link(Connected{}) }),
		nats.ReconnectHandler(func(*nats.Conn) { link(Connected{}) }),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { link(Disconnected{}) }),
		nats.ClosedHandler(func(*nats.Conn) { c.stop() }),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
	)
	if err != nil {
		return nil, err
	}
	raw := make(chan *nats.Msg, backlog)
	for _, subject := range id.subscriptions() {
		if _, err := c.conn.ChanSubscribe(subject, raw); err != nil {
			c.conn.Close()
			return nil, err
		}
	}
	go c.pump(raw, links)
	return c, nil
}

// dialer reads the room's address anew for every attempt.
type dialer struct{ c *Client }

func (d dialer) Dial(network, _ string) (net.Conn, error) {
	if !Running(d.c.dir) {
		d.c.stop()
		return nil, ErrClosed
	}
	addr, err := address(d.c.dir)
	if err != nil {
		return nil, err
	}
	return net.DialTimeout(network, addr.String(), time.Second)
}

// pump fills the inbox. Messages go before a change of link, so that all an old host sent is read
// before the new one is greeted.
func (c *Client) pump(raw <-chan *nats.Msg, links <-chan any) {
	defer close(c.inbox)
	defer c.conn.Close()
	hostless := time.NewTimer(hostPatience)
	for {
		select {
		case <-hostless.C:
			c.put(Delivery{Msg: Hostless{}})
		case m := <-raw:
			c.deliver(m)
		case change := <-links:
			for len(raw) > 0 {
				c.deliver(<-raw)
			}
			if hostless.Stop(); change == (Disconnected{}) {
				hostless.Reset(hostPatience)
			}
			c.put(Delivery{Msg: change})
		case <-c.closed:
			return
		}
	}
}

func (c *Client) deliver(m *nats.Msg) {
	from, value, err := decode(m.Subject, m.Data)
	d := Delivery{From: from, Msg: value, raw: m}
	if err != nil {
		d.Reply(nil, err)
		return
	}
	c.put(d)
}

func (c *Client) put(d Delivery) {
	select {
	case c.inbox <- d:
	case <-c.closed:
	}
}

// Inbox returns what is sent to this client or its groups. It is closed with the client.
func (c *Client) Inbox() <-chan Delivery { return c.inbox }

// Send publishes a value from bus/msg. It fails while the room has no host.
func (c *Client) Send(to ID, m any) error {
	subj, payload, err := encode(to, c.id, m)
	if err != nil {
		return err
	}
	return c.conn.Publish(subj, payload)
}

// Call sends a value from bus/msg, once, and decodes the reply into result unless that is nil. It
// waits out a change of host before sending, and takes at most five seconds in all.
func (c *Client) Call(ctx context.Context, to ID, m, result any) error {
	subj, payload, err := encode(to, c.id, m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, ErrNoAnswer)
	defer cancel()
	if err := c.await(ctx); err != nil {
		return err
	}
	reply, err := c.conn.RequestWithContext(ctx, subj, payload)
	switch {
	case errors.Is(err, nats.ErrNoResponders):
		return fmt.Errorf("%s is not connected", to)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return err
	case reply.Header.Get(errorHeader) != "":
		return errors.New(string(reply.Data))
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Data, result)
}

// await returns when the client is connected.
func (c *Client) await(ctx context.Context) error {
	up := c.conn.StatusChanged(nats.CONNECTED)
	defer c.conn.RemoveStatusListener(up)
	if c.conn.IsConnected() {
		return nil
	}
	select {
	case <-up:
		return nil
	case <-c.closed:
		return ErrClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Close sends what is still buffered and disconnects. It is safe to call twice.
func (c *Client) Close() {
	c.stop()
	c.conn.Close()
}
