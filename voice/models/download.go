package models

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	partSuffix = ".part"
	// attempts is how many requests in a row may bring a download no further.
	attempts = 3
)

// ErrNoAnswer means that a host cannot be reached, so that asking it for another file is of no use.
var ErrNoAnswer = errors.New("no answer")

// fetch is the making of one model, under that model's lock.
type fetch struct {
	*Store
	ctx context.Context
	dir string
}

// obtain puts one file in place: from beside the program if it is there, else by download.
func (f *fetch) obtain(want file) error {
	path := filepath.Join(f.dir, want.name())
	if want.matches(path) {
		return nil
	}
	part := path + partSuffix
	if local := filepath.Join(f.beside, want.name()); want.matches(local) {
		content, err := os.ReadFile(local)
		if err = errors.Join(err, os.WriteFile(part, content, 0o600)); err != nil {
			return err
		}
		return os.Rename(part, path)
	}
	host := f.hub
	if want.github {
		host = f.github
	}
	// What an earlier run left may be wrong, so a bad checksum earns one fresh start.
	for range 2 {
		if err := f.download(host, want.remote, part, want.size); err != nil {
			return err
		}
		if err := appendTo(part, want.tail); err != nil {
			return err
		}
		if want.matches(part) {
			return os.Rename(part, path)
		}
		if err := os.Remove(part); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s arrived with the wrong checksum", want.name())
}

// download continues the file at path until the server has no more, or it holds limit bytes.
func (f *fetch) download(host, remote, path string, limit int64) error {
	address := strings.TrimRight(host, "/") + "/" + remote
	best := sizeOf(path)
	for failures := 0; sizeOf(path) < limit; {
		err := f.request(address, path, limit)
		var refused statusError
		if err == nil || f.ctx.Err() != nil || errors.As(err, &refused) && refused.final() {
			return err
		}
		if size := sizeOf(path); size > best {
			best, failures = size, 0
		} else if failures++; failures == attempts {
			return err
		}
		select {
		case <-time.After(time.Duration(failures) * f.pause):
		case <-f.ctx.Done():
		}
	}
	return os.Truncate(path, limit)
}

// request asks once for the rest of a file.
func (f *fetch) request(address, path string, limit int64) error {
	ctx, cancel := context.WithCancelCause(f.ctx)
	defer cancel(nil)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	stalled := time.AfterFunc(f.stall, func() { cancel(fmt.Errorf("%s sent nothing for %v", req.URL.Host, f.stall)) })
	defer stalled.Stop()
	have := sizeOf(path)
	if have > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	resp, err := http.DefaultClient.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%w from %s: %w", ErrNoAnswer, req.URL.Host, failed.Err) // without the long address
	} else if err != nil {
		return err
	}
	defer resp.Body.Close()
	mode := os.O_APPEND
	switch resp.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		mode, have = os.O_TRUNC, 0
	case http.StatusRequestedRangeNotSatisfiable:
		return nil // there is no more; the caller's check decides whether it is right
	default:
		return statusError{req.URL.Host, resp.StatusCode}
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	alive := writerFunc(func(p []byte) (int, error) {
		stalled.Reset(f.stall)
		return out.Write(p)
	})
	_, err = io.Copy(alive, io.LimitReader(resp.Body, limit-have))
	return errors.Join(err, out.Close())
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

type statusError struct {
	host string
	code int
}

func (e statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.host, e.code, http.StatusText(e.code))
}

// final reports whether asking again would be of no use.
func (e statusError) final() bool { return e.code < 500 && e.code != http.StatusTooManyRequests }

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func appendTo(path string, content []byte) error {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = out.Write(content)
	return errors.Join(err, out.Close())
}
