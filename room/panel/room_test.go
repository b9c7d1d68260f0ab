package panel

import (
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/bustest"
	"wireface/bus/msg"
	"wireface/data"
	"wireface/room/panel/paneltest"
)

var quiet = slog.New(slog.DiscardHandler)

// room plays the room on a real bus, with a panel. It answers Look itself, and leaves other calls to the test.
type room struct {
	t     testing.TB
	bus   *bustest.Room
	panel *Panel
	calls chan bus.Delivery

	mu     sync.Mutex // guards roster
	roster msg.Roster
}

func newRoom(t testing.TB) *room {
	r := &room{t: t, bus: bustest.Start(t), calls: make(chan bus.Delivery, 100)}
	r.roster = msg.Roster{
		Room: "team", Listening: true, Voice: msg.VoiceStatus{Microphone: msg.Ready, Speaker: msg.Ready},
		Members: []msg.Member{
			runs("claude", msg.Member{Face: "claude", Name: "Claude", State: msg.Idle, Host: true, Writer: true}),
			runs("codex", msg.Member{Face: "codex", Name: "Codex", State: msg.Idle}),
		},
	}
	go r.serve(r.bus.Client)
	r.startPanel()
	return r
}

func (r *room) startPanel() {
	var err error
	r.panel, err = Start(r.bus.Dir, quiet)
	require.NoError(r.t, err)
	r.t.Cleanup(r.panel.Close)
}

func (r *room) serve(c *bus.Client) {
	for d := range c.Inbox() {
		switch d.Msg.(type) {
		case bus.Connected, bus.Disconnected:
		case msg.Look:
			r.mu.Lock()
			d.Reply(r.roster, nil)
			r.mu.Unlock()
		default:
			r.calls <- d
		}
	}
}

// changeHost ends the panel and the bus, and starts a new bus. The test starts the new panel.
func (r *room) changeHost() {
	r.panel.Close()
	r.bus.HandOver(r.t)
	go r.serve(r.bus.Client)
}

// newRun is a change of host with a new secret, as when every face has left and one has come back.
func (r *room) newRun() {
	r.panel.Close()
	require.NoError(r.t, data.WriteFile(bus.RunFile(r.bus.Dir, "secret"), []byte("another run")))
	r.changeHost()
	r.startPanel()
}

func (r *room) caption(floor msg.Floor) { require.NoError(r.t, r.bus.Send(bus.All, floor)) }

// change edits the roster and broadcasts it, without the requests' input.
func (r *room) change(edit func(*msg.Roster)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit(&r.roster)
	public := r.roster
	public.Requests = slices.Clone(public.Requests)
	for i := range public.Requests {
		public.Requests[i].Input = nil
	}
	require.NoError(r.t, r.bus.Send(bus.Users, public))
}

func (r *room) ask(requests ...msg.Request) {
	r.change(func(roster *msg.Roster) { roster.Requests = requests })
}

func (r *room) record(events ...msg.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range events {
		e.Time = time.Now()
		require.NoError(r.t, r.bus.Transcript.Append(r.t.Context(), e))
	}
	r.roster.Seq = r.bus.Transcript.Seq
}

// expect requires that the next call to reach the room is want, and returns it unanswered.
func (r *room) expect(want any) bus.Delivery {
	r.t.Helper()
	select {
	case d := <-r.calls:
		require.Equal(r.t, want, d.Msg)
		require.True(r.t, d.From.IsUser())
		return d
	case <-time.After(bustest.Patience):
		r.t.Fatalf("no %T came", want)
		return bus.Delivery{}
	}
}

func (r *room) accept(want any) {
	r.t.Helper()
	r.expect(want).Reply(nil, nil)
}

// open returns a page that shows the roster.
func (r *room) open() *paneltest.Page {
	r.t.Helper()
	page := paneltest.Open(r.t, r.panel.Link())
	page.Wait("#roster li", "")
	return page
}

func runs(agent string, m msg.Member) msg.Member {
	m.Agent = agent
	return m
}

func request(id, face, command string) msg.Request {
	input, _ := json.Marshal(map[string]string{"command": command})
	return msg.Request{ID: id, Face: face, Tool: "Bash", Action: "run " + command, Input: input}
}

func question(id string) msg.Request {
	return msg.Request{
		ID: id, Face: "claude", Tool: "AskUserQuestion", Action: "Which database?", Question: true, Input: json.RawMessage(`{"header":"Storage"}`),
		Choices: []msg.Choice{{ID: "pg", Label: "Postgres", Allow: true}, {ID: "lite", Label: "SQLite", Allow: true}},
	}
}

// busyRound holds every kind of line that a round can have.
var busyRound = []msg.Event{
	{Type: msg.Joined, Face: "claude", Name: "Claude", Text: "claude"},
	{Type: msg.UserSaid, Round: "r1", Face: "codex", Name: "Codex", Text: "Codex, why does the upload test fail only on Windows?"},
	{Type: msg.Tool, Round: "r1", Face: "codex", Name: "Codex", Text: "shell go test ./upload -run TestResume"},
	{Type: msg.FaceSaid, Round: "r1", Face: "codex", Name: "Codex", Role: msg.Lead, Text: "The test renames the temporary file while it is still open. Linux allows that and Windows does not."},
	{Type: msg.Held, Round: "r1", Face: "claude", Name: "Claude", Text: "It looks like an open file handle."},
	{Type: msg.FaceSaid, Round: "r1", Face: "claude", Name: "Claude", Role: msg.Comment, Text: "The download path does the same, so one helper would fix both."},
	{Type: msg.Passed, Round: "r1", Face: "opencode", Name: "OpenCode", Role: msg.Comment},
	{Type: msg.Overheard, Text: "I'll be there in a minute"},
	{Type: msg.FaceSaid, Round: "r1", Face: "codex", Name: "Codex", Role: msg.Conclude, Text: "Agreed. Close the file before the rename, in one helper that both paths call."},
	{Type: msg.RoundEnd, Round: "r1"},
	{Type: msg.UserSaid, Round: "r2", Text: "Is the changelog up to date?"},
	{Type: msg.Failure, Round: "r2", Face: "opencode", Name: "OpenCode", Text: "OpenCode is signed out. Run opencode auth login."},
	{Type: msg.Noted, Round: "r2", Text: "Nobody answered."},
	{Type: msg.RoundEnd, Round: "r2"},
	{Type: msg.FaceSaid, Round: "r1", Face: "claude", Name: "Claude", Role: msg.Lead, Late: true, Text: "All 214 tests now pass on both systems."},
}
