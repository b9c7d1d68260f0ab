package face

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wireface/agents"
	"wireface/bus/msg"
)

// maxRequests is the most requests that one face has open. Further ones are declined.
const maxRequests = 64

var errWithdrawn = errors.New("the request was withdrawn")

// request is a question that the agent is waiting on.
type request struct {
	msg.Request
	turn *turn // nil if it came between turns
	// decision gets the user's answer, or is closed without one.
	decision chan agents.Decision
}

// ask implements agents.Config.Ask. Nothing but the user's answer makes it allow.
func (f *face) ask(ctx context.Context, asked agents.Request) (agents.Decision, error) {
	r, err := f.open(asked)
	if err != nil {
		f.notice("A request was declined: " + err.Error())
		return agents.Decision{}, err
	}
	defer context.AfterFunc(ctx, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.withdraw(func(other *request) bool { return other == r })
	})()
	if decision, answered := <-r.decision; answered {
		return decision, nil
	}
	return agents.Decision{}, errWithdrawn
}

func (f *face) open(asked agents.Request) (*request, error) {
	if len(asked.Input) > msg.MaxInput || !json.Valid(asked.Input) {
		return nil, errors.New("its input cannot be shown whole")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.requests) == maxRequests {
		return nil, fmt.Errorf("%d are open already", maxRequests)
	}
	r := &request{decision: make(chan agents.Decision, 1), Request: msg.Request{
		ID: strings.ToLower(rand.Text()[:8]), Face: f.ID, Time: time.Now(),
		Tool: shorten(asked.Tool, maxName), Action: shorten(asked.Action, maxLine), Input: asked.Input,
	}}
	if t := f.current(); t != nil && t.cancel != nil {
		r.turn, r.Round = t, t.Round
		f.flush(t)
	}
	f.requests = append(f.requests, r)
	f.send(r.Request)
	return r, nil
}

// answer needs mu. The first answer wins.
func (f *face) answer(a msg.Answer) error {
	i := slices.IndexFunc(f.requests, func(r *request) bool { return r.ID == a.ID })
	if i < 0 {
		return errors.New("that request has been answered or withdrawn")
	}
	f.send(msg.Resolved{ID: a.ID, Outcome: a.Outcome()})
	f.requests[i].decision <- agents.Decision{Allow: a.Allow, Message: a.Message}
	f.requests = slices.Delete(f.requests, i, i+1)
	return nil
}

// withdraw needs mu.
func (f *face) withdraw(match func(*request) bool) {
	f.requests = slices.DeleteFunc(f.requests, func(r *request) bool {
		if !match(r) {
			return false
		}
		close(r.decision)
		f.send(msg.Resolved{ID: r.ID, Outcome: msg.Withdrawn})
		return true
	})
}
