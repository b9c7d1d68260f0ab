package face_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents"
	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
	"wireface/data"
	"wireface/face"
)

// rig is a real face on a real bus. The test plays both the room and the agent.
type rig struct {
	*bustest.Room
	t        *testing.T
	data     data.Dir
	leases   data.Leases
	launches chan *puppet
	turns    chan *puppetTurn
	refuse   chan error // fails the next launch
	stop     func() error
}

func newRig(t *testing.T) *rig {
	return &rig{Room: bustest.Start(t), t: t, data: data.Dir(t.TempDir()), leases: data.Leases(t.TempDir()),
		launches: make(chan *puppet, 16), turns: make(chan *puppetTurn), refuse: make(chan error, 1)}
}

// startFace runs the face, and returns its hello.
func (r *rig) startFace(profile data.Profile) msg.Hello {
	profile, err := r.data.LoadProfile("zoe", profile)
	require.NoError(r.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() {
		ended <- face.Run(ctx, face.Config{ID: "zoe", Data: r.data, Profile: profile, Room: r.Dir, Listen: true,
			Provider: r.provider, Leases: r.leases, Asked: func() {}, Joined: func() {}, Tell: func(string) {}, Log: slog.New(slog.DiscardHandler)})
	}()
	r.stop = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	stop := r.stop
	r.t.Cleanup(func() { _ = stop() })
	return next[msg.Hello](r)
}

func joined(t *testing.T) (*rig, *puppet) {
	r := newRig(t)
	r.startFace(data.NewProfile("Zoe", "puppet"))
	r.tell(msg.Welcome{})
	return r, receive(t, r.launches)
}

func (r *rig) tell(m any) { require.NoError(r.t, r.Send(bus.Face("zoe"), m)) }

// prompt gives the face a turn, and returns it as the agent gets it.
func (r *rig) prompt(id string) *puppetTurn {
	r.tell(msg.Prompt{Turn: id, Round: "r", Role: msg.Lead, Text: id})
	return receive(r.t, r.turns)
}

func (r *rig) answer(a msg.Answer) error { return r.Call(r.t.Context(), bus.Face("zoe"), a, nil) }

func next[M any](r *rig) M {
	r.t.Helper()
	m, _ := bustest.Next[M](r.t, r.Client)
	return m
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(bustest.Patience):
		t.Fatalf("no %T came", *new(T))
		panic("unreachable")
	}
}

type puppet struct {
	agents.Config
	rig    *rig
	kind   string
	modes  chan string
	exited chan struct{}
	exit   func()
}

type puppetTurn struct {
	agents.Prompt
	ctx  context.Context
	emit func(agents.Event)
	end  chan error
}

// modes are those of the two kinds of puppet. Each has an "auto", with different meanings.
var modes = map[string]agents.Modes{
	"puppet": {{ID: "ask", Freedom: agents.Asks}, {ID: "plan"}, {ID: "auto", Freedom: agents.Edits}, {ID: "bypass", Freedom: agents.Unasked}},
	"other":  {{ID: "careful", Freedom: agents.Asks}, {ID: "look"}, {ID: "auto", Freedom: agents.Unasked}, {ID: "full", Freedom: agents.Unasked}},
}

func (r *rig) provider(name string) (agents.Provider, error) {
	if modes[name] == nil {
		return agents.Provider{}, errors.New("no such agent")
	}
	return agents.Provider{Name: name, Modes: modes[name], Start: func(ctx context.Context, cfg agents.Config) (agents.Agent, error) {
		return r.launch(ctx, name, cfg)
	}}, nil
}

// SetMode needs a restart to enter or leave "bypass".
func (p *puppet) SetMode(_ context.Context, id string) error {
	if id == "bypass" || p.Mode == "bypass" {
		return agents.ErrRestart
	}
	p.modes <- id
	return nil
}

func (p *puppet) Offer() agents.Offer { return agents.Offer{Modes: modes[p.kind]} }

// errHang makes a launch last until it is cancelled.
var errHang = errors.New("hang")

func (r *rig) launch(ctx context.Context, kind string, cfg agents.Config) (agents.Agent, error) {
	select {
	case err := <-r.refuse:
		if errors.Is(err, errHang) {
			<-ctx.Done()
		}
		return nil, err
	default:
	}
	p := &puppet{Config: cfg, rig: r, kind: kind, modes: make(chan string, 8), exited: make(chan struct{})}
	p.exit = sync.OnceFunc(func() { close(p.exited) })
	r.launches <- p
	return p, nil
}

func (p *puppet) Prompt(ctx context.Context, prompt agents.Prompt, emit func(agents.Event)) error {
	turn := &puppetTurn{Prompt: prompt, ctx: ctx, emit: emit, end: make(chan error, 1)}
	select {
	case p.rig.turns <- turn:
	case <-ctx.Done():
	}
	select {
	case err := <-turn.end:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *puppet) Session() string         { return p.kind + "-1" }
func (p *puppet) Exited() <-chan struct{} { return p.exited }

func (p *puppet) Err() error {
	select {
	case <-p.exited:
		return &agents.Failure{Cause: agents.Crashed, Reason: "It crashed."}
	default:
		return nil
	}
}

func (p *puppet) Close() error {
	p.exit()
	return nil
}

type verdict struct {
	agents.Decision
	err error
}

// ask raises a request, and returns where its outcome will arrive.
func (p *puppet) ask(ctx context.Context, action string) <-chan verdict {
	outcome := make(chan verdict, 1)
	go func() {
		decision, err := p.Ask(ctx, agents.Request{Tool: "Bash", Action: action, Input: []byte(`{}`)})
		outcome <- verdict{decision, err}
	}()
	return outcome
}
