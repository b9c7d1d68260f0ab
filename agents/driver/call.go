package driver

import (
	"context"
	"sync"

	"github.com/tidwall/gjson"
)

// Calls matches a CLI's responses to the calls that wait for them. Its zero value is ready.
type Calls struct {
	mu      sync.Mutex // guards the rest
	lastID  int64
	waiting map[int64]func(response gjson.Result)
}

// Make sends the message that it gets for a new id, and waits for the response. seen, unless nil,
// gets that before any later line is read. If ctx ends first the error is agents.ErrRestart, since
// nobody knows what the CLI has made of the call.
func (c *Calls) Make(ctx context.Context, d *Driver, message func(id int64) any, seen func(response gjson.Result)) (gjson.Result, error) {
	responses := make(chan gjson.Result, 1)
	c.mu.Lock()
	if c.waiting == nil {
		c.waiting = map[int64]func(gjson.Result){}
	}
	c.lastID++
	id := c.lastID
	c.waiting[id] = func(response gjson.Result) {
		if seen != nil {
			seen(response)
		}
		responses <- response
	}
	c.mu.Unlock()
	go d.Send(message(id))
	return await(ctx, d, responses)
}

// Answer hands a response to the call with this id, if one waits.
func (c *Calls) Answer(id int64, response gjson.Result) {
	c.mu.Lock()
	respond := c.waiting[id]
	delete(c.waiting, id)
	c.mu.Unlock()
	if respond != nil {
		respond(response)
	}
}
