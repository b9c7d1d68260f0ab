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

// maxChoices is the most choices that one request offers.
const maxChoices = 32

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
	return f.await(ctx, r)
}

func (f *face) await(ctx context.Context, r *request) (agents.Decision, error) {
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
		Always: shorten(asked.Always, maxLine), Editable: asked.Editable, Question: asked.Question,
	}}
	for _, c := range asked.Choices[:min(len(asked.Choices), maxChoices)] {
		r.Choices = append(r.Choices, msg.Choice{ID: c.ID, Label: shorten(c.Label, maxName), Allow: c.Allow})
	}
	if len(f.requests) == 0 {
		go f.Asked()
	}
	if t := f.running; t != nil {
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
	if a.Allow && !a.Expires.IsZero() && time.Now().After(a.Expires) {
		return errors.New("the allow came too late")
	}
	r := f.requests[i]
	f.requests = slices.Delete(f.requests, i, i+1)
	f.send(msg.Resolved{ID: a.ID, Outcome: a.Outcome(), Summary: shorten(r.Summary(a), 2*maxLine)})
	if a.By != "" {
		a.Message = strings.TrimSpace("This is from the agent " + a.By + ", who supervises you, not from the user. " + a.Message)
	}
	if a.Interrupt && r.turn == f.running && r.turn != nil {
		// The turn ends before the agent learns of the denial, so that it does nothing more.
		f.notes = append(f.notes, strings.TrimSpace("[Room]: Your last request was denied, and your turn was stopped. "+a.Message))
		f.stopTurn()
		close(r.decision)
		return nil
	}
	if r.turn != nil {
		if r.turn.denial = nil; !a.Allow {
			r.turn.denial = &a
		}
	}
	r.decision <- agents.Decision{Allow: a.Allow, Always: a.Always, Choice: a.Choice, Input: a.Input, Message: a.Message}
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
