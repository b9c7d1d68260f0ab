package panel

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"wireface/bus"
	"wireface/bus/msg"
)

// Limits on a request's body. A question, or the message in an answer, fits even if JSON escapes each of its bytes as six.
const (
	smallBody    = 16 << 10
	questionBody = 6*msg.MaxQuestion + smallBody
)

// hostHeader names the host that a page last heard from.
const hostHeader = "Wireface-Host"

func (p *Panel) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /{file}", servePage)
	mux.HandleFunc("POST /api/token", p.trade)
	mux.HandleFunc("GET /api/stream", p.asUser(p.stream))
	mux.HandleFunc("POST /api/say", p.asUser(p.sameHost(relay[msg.Say](questionBody))))
	mux.HandleFunc("POST /api/stop", p.asUser(relay[msg.Stop](smallBody)))
	mux.HandleFunc("POST /api/listen", p.asUser(relay[msg.Listen](smallBody)))
	mux.HandleFunc("POST /api/answer", p.asUser(relay[msg.Answer](questionBody)))
	return mux
}

// trade gives the token for a link's code.
func (p *Panel) trade(w http.ResponseWriter, r *http.Request) {
	var link struct{ Code string }
	if !readBody(w, r, smallBody, &link) {
		return
	}
	if !p.keys.redeem(link.Code) {
		http.Error(w, "This link has been used, or has expired.", http.StatusUnauthorized)
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	_, _ = io.WriteString(w, p.keys.token) // the browser has gone
}

// A userHandler serves a request that has shown the token.
type userHandler func(w http.ResponseWriter, r *http.Request, user *bus.Client)

// asUser checks the token and joins the bus. No route reaches the room in any other way.
func (p *Panel) asUser(next userHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !p.keys.accepts(r.Header.Get("Authorization")) {
			http.Error(w, "This page was opened for an earlier run of the room.", http.StatusUnauthorized)
			return
		}
		p.busy.RLock()
		defer p.busy.RUnlock()
		if r.Context().Err() != nil {
			panic(http.ErrAbortHandler)
		}
		user, err := bus.Connect(p.dir, bus.NewUser())
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		defer user.Close()
		next(w, r, user)
	}
}

// sameHost refuses a request that was meant for an earlier host. A browser whose connection breaks
// may repeat a request unasked, and that host may already have acted on it.
func (p *Panel) sameHost(next userHandler) userHandler {
	return func(w http.ResponseWriter, r *http.Request, user *bus.Client) {
		if r.Header.Get(hostHeader) != p.host {
			http.Error(w, "The room has just changed host. Check the conversation before you send this again.", http.StatusConflict)
			return
		}
		next(w, r, user)
	}
}

// relay passes the body to the room as an M, and the room's refusal back as text.
func relay[M any](limit int64) userHandler {
	return func(w http.ResponseWriter, r *http.Request, user *bus.Client) {
		var m M
		if !readBody(w, r, limit, &m) {
			return
		}
		if err := user.Call(r.Context(), bus.Room, m, nil); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		w.WriteHeader(http.StatusNoContent)
	}
}

// readBody decodes a JSON body into v. If it cannot, it answers the request and returns false.
func readBody(w http.ResponseWriter, r *http.Request, limit int64, v any) bool {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err == nil {
		err = json.Unmarshal(body, v)
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		http.Error(w, fmt.Sprintf("That is too long to send: the request is over %d KiB.", limit>>10), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "Cannot read the request: "+err.Error(), http.StatusBadRequest)
	}
	return err == nil
}
