package driver

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"wireface/agents"
)

// Failf returns a *agents.Failure.
func Failf(cause agents.Cause, format string, args ...any) error {
	return &agents.Failure{Cause: cause, Reason: fmt.Sprintf(format, args...)}
}

var (
	signedOut   = regexp.MustCompile(`(?i)unauthori[sz]ed|authentication.(required|failed)|not (logged|signed) in|(invalid|incorrect|missing).(x-)?api.?key|api key is (missing|invalid)`)
	rateLimited = regexp.MustCompile(`(?i)too many requests|rate.?limit|(usage|spend).?limit|quota|credit balance`)
)

// CauseOf sorts an error of an agent's model server by its HTTP status, 0 if unknown, and its text.
func CauseOf(status int64, text string) agents.Cause {
	switch {
	case status == http.StatusUnauthorized:
		return agents.SignedOut
	case status == http.StatusTooManyRequests, rateLimited.MatchString(text):
		return agents.RateLimited
	case signedOut.MatchString(text):
		return agents.SignedOut
	}
	return agents.Other
}

// Failure words an error that the agent reported, with the fix.
func (c CLI) Failure(cause agents.Cause, detail string) error {
	detail = strings.TrimSuffix(Brief(detail), ".")
	switch {
	case cause == agents.SignedOut && c.SignIn != "":
		return Failf(cause, "%s is not signed in (%s). Run `%s`, or check its API key.", c.Title, detail, c.SignIn)
	case cause == agents.SignedOut:
		return Failf(cause, "%s is not signed in (%s). Sign in with its own command line.", c.Title, detail)
	case cause == agents.RateLimited:
		return Failf(cause, "%s has reached a usage limit (%s). Wait, or choose another model.", c.Title, detail)
	}
	return Failf(cause, "%s failed: %s.", c.Title, detail)
}

func (c CLI) missing(err error, cfg agents.Config) error {
	if cfg.Path != "" {
		return Failf(agents.Missing, "%s was not found: %v. Correct backend.options.cli_path.", c.Title, err)
	}
	return Failf(agents.Missing, "%s was not found: %v. Install it with `%s`, or set backend.options.cli_path.", c.Title, err, c.Install)
}

func (d *Driver) crashed() error {
	words := []rune(plain(d.Stderr()))
	if len(words) == 0 {
		return Failf(agents.Crashed, "%s stopped (%v).", d.Title, d.State())
	}
	if len(words) > briefLength {
		words = append([]rune("…"), words[len(words)-briefLength:]...)
	}
	return Failf(agents.Crashed, "%s stopped (%v): %s", d.Title, d.State(), string(words))
}
