package panel

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"wireface/bus"
	"wireface/bus/msg"
)

var (
	writes     = []string{"POST /api/say", "POST /api/stop", "POST /api/listen", "POST /api/answer"}
	dataRoutes = append([]string{"GET /api/stream"}, writes...)
	allRoutes  = append([]string{"GET /", "GET /main.js", "POST /api/token"}, dataRoutes...)
)

type reply struct {
	status int
	header http.Header
	body   string
}

// fetch makes the request that the page would, but for the headers named. An empty value leaves one out.
func fetch(t *testing.T, p *Panel, route, body string, headers ...string) reply {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	r, err := http.NewRequestWithContext(t.Context(), method, "http://"+p.addr+path, strings.NewReader(body))
	require.NoError(t, err)
	headers = append([]string{"Host", p.addr, "Origin", "http://" + p.addr, "Authorization", "Bearer " + p.keys.token, hostHeader, p.host}, headers...)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i+1] == "" {
			r.Header.Del(headers[i])
		}
	}
	r.Host, r.Close = r.Header.Get("Host"), true
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply{response.StatusCode, response.Header, string(text)}
}

func TestOnlyOurPageWithItsTokenIsServed(t *testing.T) {
	r := newRoom(t)
	host, port, _ := net.SplitHostPort(r.panel.addr)
	require.Equal(t, "127.0.0.1", host)
	token := r.panel.keys.token
	for _, c := range []struct {
		header string
		values []string
		routes []string
		status int
	}{
		{"Host", []string{"rebound.example:" + port, "localhost:" + port, host, host + ":1"}, allRoutes, http.StatusForbidden},
		{"Origin", []string{"http://other.example", "null", "http://" + host + ":1", "https://" + r.panel.addr}, append(allRoutes, "OPTIONS /api/say"), http.StatusForbidden},
		{"Origin", []string{""}, append(writes, "POST /api/token"), http.StatusForbidden},
		{"Authorization", []string{"", "Bearer", token, "Bearer " + token[1:], "Bearer " + newRoom(t).panel.keys.token}, dataRoutes, http.StatusUnauthorized},
		{hostHeader, []string{"", "an earlier host"}, []string{"POST /api/say"}, http.StatusConflict},
	} {
		for _, value := range c.values {
			for _, route := range c.routes {
				got := fetch(t, r.panel, route, "{}", c.header, value)
				assert.Equal(t, c.status, got.status, "%s with %s: %s", route, c.header, value)
				assert.Empty(t, got.header.Get("Access-Control-Allow-Origin"))
			}
		}
	}
	assert.Empty(t, r.calls)
}

func TestNothingChangesOnGet(t *testing.T) {
	r := newRoom(t)
	for _, route := range append(writes, "POST /api/token") {
		assert.Equal(t, http.StatusMethodNotAllowed, fetch(t, r.panel, strings.Replace(route, "POST", "GET", 1), "{}").status)
	}
	assert.Empty(t, r.calls)
}

func TestResponsesForbidInlineScriptFramingAndSharing(t *testing.T) {
	p := newRoom(t).panel
	for _, route := range []string{"GET /", "GET /main.js", "GET /missing", "OPTIONS /api/say"} {
		got := fetch(t, p, route, "")
		policy := got.header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'; script-src 'self';")
		assert.Contains(t, policy, "frame-ancestors 'none'")
		assert.NotContains(t, policy, "unsafe")
		assert.NotContains(t, got.body, p.keys.token)
		for name := range got.header {
			assert.NotRegexp(t, "^(Access-Control|Set-Cookie)", name)
		}
	}
}

func TestBadBodiesAreRefused(t *testing.T) {
	r := newRoom(t)
	for _, route := range append(writes, "POST /api/token") {
		assert.Equal(t, http.StatusBadRequest, fetch(t, r.panel, route, "{} {}").status, route)
		limit := smallBody
		if route == "POST /api/say" || route == "POST /api/answer" {
			limit = questionBody
		}
		assert.Equal(t, http.StatusRequestEntityTooLarge, fetch(t, r.panel, route, strings.Repeat(" ", limit-1)+"{}").status, route)
	}
	assert.Equal(t, http.StatusBadRequest, fetch(t, r.panel, "POST /api/answer", `{"allow":"no"}`).status)
	assert.Equal(t, http.StatusBadRequest, fetch(t, r.panel, "GET /api/stream?after=-1", "").status)
	assert.Empty(t, r.calls)
}

func TestTheLongestQuestionFits(t *testing.T) {
	r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"text":"`+strings.Repeat(`\u0001`, msg.MaxQuestion)+`"}`))
	var say msg.Say
	require.True(t, readBody(httptest.NewRecorder(), r, questionBody, &say))
	assert.Len(t, say.Text, msg.MaxQuestion)
}

func TestACodeWorksOnce(t *testing.T) {
	p := newRoom(t).panel
	_, code, _ := strings.Cut(p.Link(), "/#")
	trade := func(code string) reply {
		return fetch(t, p, "POST /api/token", `{"code":"`+code+`"}`, "Authorization", "")
	}
	assert.Equal(t, http.StatusUnauthorized, trade("").status)
	assert.Equal(t, p.keys.token, trade(code).body)
	assert.Equal(t, http.StatusUnauthorized, trade(code).status)
}

func TestACodeExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeys(nil, "")
		early, late, _ := k.newCode(), k.newCode(), k.newCode()
		time.Sleep(codeLife - time.Second)
		assert.True(t, k.redeem(early))
		time.Sleep(2 * time.Second)
		assert.False(t, k.redeem(late))
		k.newCode()
		assert.Len(t, k.codes, 1)
	})
}

func TestATakenPortIsLeftAndItsTokenWithIt(t *testing.T) {
	dir := t.TempDir()
	seat, err := bus.Join(dir) // no bus runs: Start does not wait for one
	require.NoError(t, err)
	defer func() { assert.NoError(t, seat.Leave()) }()
	first, err := Start(dir, quiet)
	require.NoError(t, err)
	defer first.Close()
	second, err := Start(dir, quiet)
	require.NoError(t, err)
	defer second.Close()

	assert.Equal(t, http.StatusUnauthorized, fetch(t, second, "GET /api/stream", "", "Authorization", "Bearer "+first.keys.token).status)
	port, err := os.ReadFile(filepath.Join(dir, portFile))
	require.NoError(t, err)
	assert.Equal(t, second.addr, "127.0.0.1:"+string(port))
}

func BenchmarkStart(b *testing.B) {
	r := newRoom(b)
	for b.Loop() {
		r.panel.Close()
		r.startPanel()
	}
}
