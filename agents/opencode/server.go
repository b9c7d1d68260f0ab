package opencode

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"wireface/agents/child"
)

const (
	host     = "127.0.0.1"
	username = "opencode"
)

// server is the HTTP API that OpenCode always opens beside ACP. Whoever reaches it can run commands.
type server struct {
	port, password string
	client         *http.Client
}

// newServer chooses a password and, unless args name one, a port. It returns args completed to match.
func newServer(args []string) (*server, []string, error) {
	// A transport of its own never goes through a proxy.
	s := &server{password: rand.Text(), client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}
	if _, given := option(args, "--hostname"); !given {
		args = slices.Concat(args, []string{"--hostname", host})
	}
	if port, given := option(args, "--port"); given {
		s.port = port
		return s, args, nil
	}
	l, err := net.Listen("tcp", host+":0")
	if err != nil {
		return nil, nil, err
	}
	s.port = strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
	return s, slices.Concat(args, []string{"--port", s.port}), l.Close()
}

func option(args []string, name string) (string, bool) {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, name+"="); ok {
			return value, true
		}
		if arg == name && i+1 < len(args) {
			return args[i+1], true
		}
	}
	return "", false
}

func (s *server) env() []string {
	return []string{"OPENCODE_SERVER_USERNAME=" + username, "OPENCODE_SERVER_PASSWORD=" + s.password}
}

type object = map[string]any

// do makes a request, which ends with OpenCode at the latest. The caller closes the body.
func (s *server) do(ctx context.Context, method, path string, fields object) (io.ReadCloser, error) {
	var body []byte
	if fields != nil {
		var err error
		if body, err = json.Marshal(fields); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, "http://"+net.JoinHostPort(host, s.port)+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.SetBasicAuth(username, s.password)
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.client.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, fmt.Errorf("%s %s: %s", method, path, resp.Status)
	}
	return resp.Body, nil
}

// call is do for a request whose answer is a short JSON value.
func (s *server) call(ctx context.Context, method, path string, fields object) (gjson.Result, error) {
	answer, err := s.do(ctx, method, path, fields)
	if err != nil {
		return gjson.Result{}, err
	}
	defer answer.Close()
	text, err := io.ReadAll(io.LimitReader(answer, child.MaxLine))
	return gjson.ParseBytes(text), err
}
