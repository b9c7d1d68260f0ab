// Package audiotest has only tests. They take speech through the real listening pipeline to a
// consent.Desk, faster than real time, to show that no refusal allows a request.
package audiotest
