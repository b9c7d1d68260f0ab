package panel

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
)

const (
	// recent is the most stored events that a stream replays.
	recent = 400
	// pulse is the longest silence on a stream, so that the page can tell a frozen host from a quiet room.
	pulse = 2 * time.Second
)

// frame is one line of a stream. It has one field set, or none if it is only a sign of life.
type frame struct {
	Hello  *hello      `json:"hello,omitempty"`
	Cards  []card      `json:"cards,omitzero"`
	Roster *msg.Roster `json:"roster,omitempty"`
	Floor  *msg.Floor  `json:"floor,omitempty"`
	Event  *msg.Event  `json:"event,omitempty"`
}

// hello opens a stream, whose events are those after number After.
type hello struct {
	Host  string `json:"host"`
	After uint64 `json:"after"`
}

// stream sends the room's state, the events after number ?after=, and then all that happens, as
// lines of JSON. It ends at any break in the bus, and the page asks again from its last event.
func (p *Panel) stream(w http.ResponseWriter, r *http.Request, user *bus.Client) {
	after, err := strconv.ParseUint(cmp.Or(r.FormValue("after"), "0"), 10, 64)
	if err != nil {
		http.Error(w, "after must be the number of an event.", http.StatusBadRequest)
		return
	}
	ctx, f := r.Context(), feed{w: w, user: user}
	roster, err := f.look(ctx)
	var events <-chan msg.Event
	if err == nil {
		if oldest := roster.Seq - min(roster.Seq, recent); after < oldest || after > roster.Seq {
			after = oldest
		}
		events, err = user.Follow(ctx, after)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	err = cmp.Or(f.send(frame{Hello: &hello{Host: p.host, After: after}}), f.sendWhole(roster))
	for err == nil {
		err = f.next(ctx, events)
	}
}

// feed writes one page's stream.
type feed struct {
	w    http.ResponseWriter
	user *bus.Client
	// shown are the requests that the page has cards for.
	shown []msg.Request
}

// next waits for one thing to happen, and sends it.
func (f *feed) next(ctx context.Context, events <-chan msg.Event) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pulse):
		return f.send(frame{})
	case e := <-events:
		return f.send(frame{Event: &e})
	case d := <-f.user.Inbox():
		switch m := d.Msg.(type) {
		case nil, bus.Disconnected:
			return bus.ErrClosed
		case msg.Floor:
			return f.send(frame{Floor: &m})
		case msg.Roster:
			return f.update(ctx, m)
		}
		return nil
	}
}

// update passes on a broadcast roster. That lacks the requests' input, so when they change it asks for the whole.
func (f *feed) update(ctx context.Context, roster msg.Roster) error {
	same := func(a, b msg.Request) bool { return a.Face == b.Face && a.ID == b.ID && a.Time.Equal(b.Time) }
	if slices.EqualFunc(roster.Requests, f.shown, same) {
		return f.sendRoster(roster)
	}
	roster, err := f.look(ctx)
	if err != nil {
		return err
	}
	return f.sendWhole(roster)
}

func (f *feed) look(ctx context.Context) (roster msg.Roster, err error) {
	err = f.user.Call(ctx, bus.Room, msg.Look{}, &roster)
	return roster, err
}

func (f *feed) sendWhole(roster msg.Roster) error {
	f.shown = roster.Requests
	return cmp.Or(f.sendRoster(roster), f.send(frame{Cards: cards(roster.Requests)}))
}

func (f *feed) sendRoster(roster msg.Roster) error {
	roster.Requests = nil // they travel as cards
	return f.send(frame{Roster: &roster})
}

func (f *feed) send(line frame) error {
	control := http.NewResponseController(f.w)
	return cmp.Or(control.SetWriteDeadline(time.Now().Add(patience)), json.NewEncoder(f.w).Encode(line), control.Flush())
}
