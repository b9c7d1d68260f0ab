package models

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// Store is a folder of models, which any number of processes may share.
type Store struct {
	Dir         string
	hub, github string
	// beside is the program's folder, and system lists where packages put espeak-ng's data.
	beside string
	system []string
	// stall is how long a download may deliver nothing, and pause the wait before it is tried again.
	stall, pause time.Duration
	out          io.Writer
	// turn is held by the one download that draws on out.
	turn chan struct{}
}

// Open returns the store in dir, which shows its downloads on progress. HF_ENDPOINT names a mirror
// of the hub, and WIREFACE_GITHUB one of GitHub.
func Open(dir string, progress io.Writer) *Store {
	program, _ := os.Executable() // without it, files are looked for in the working folder
	return &Store{
		Dir:    dir,
		hub:    cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"),
		github: cmp.Or(os.Getenv("WIREFACE_GITHUB"), "https://github.com"),
		beside: filepath.Dir(program), system: systemEspeak(),
		stall: time.Minute, pause: time.Second,
		out: progress, turn: make(chan struct{}, 1),
	}
}

// Setup fetches every model that is missing from dir or damaged. One that fails does not stop the
// others, and a voice that cannot be had is no error while another can stand in for it.
func Setup(ctx context.Context, dir string, progress io.Writer) error {
	return Open(dir, progress).setup(ctx, []Model{Detector, Recogniser, Pronunciation}, Voices)
}

func (s *Store) setup(ctx context.Context, needed, voices []Model) error {
	fetchAll := func(all []Model) (failures []error) {
		for _, m := range all {
			if err := s.Fetch(ctx, m, func(int64) {}); err != nil {
				failures = append(failures, err)
			}
		}
		return failures
	}
	failures, lost := fetchAll(needed), fetchAll(voices)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if len(lost) == len(voices) {
		return errors.Join(append(failures, lost...)...)
	}
	for _, err := range lost {
		fmt.Fprintf(s.out, "Another voice will stand in: %v\n", err)
	}
	return errors.Join(failures...)
}

// Path returns a model's folder.
func (s *Store) Path(m Model) string { return filepath.Join(s.Dir, m.Name) }

// Has reports whether a model is whole. It reads every byte, because the speech engines end the
// process when given a damaged file.
func (s *Store) Has(m Model) bool {
	dir := s.Path(m)
	damaged := func(f file) bool { return !f.matches(filepath.Join(dir, f.name())) }
	return !slices.ContainsFunc(m.files, damaged) && (m.finished == nil || m.finished(dir))
}

// Fetch makes a model whole. While it downloads, it tells report how many bytes are there.
func (s *Store) Fetch(ctx context.Context, m Model, report func(done int64)) error {
	if s.Has(m) {
		return nil
	}
	if err := s.fetch(ctx, m, report); err != nil {
		return fmt.Errorf("cannot fetch %s: %w", m.Title, err)
	}
	return nil
}

func (s *Store) fetch(ctx context.Context, m Model, report func(int64)) (err error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	f := &fetch{Store: s, ctx: ctx, dir: s.Path(m)}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	stop := s.watch(m, report)
	defer func() { stop(err == nil) }()
	lock := flock.New(f.dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	for _, file := range m.files {
		if err := f.obtain(file); err != nil {
			return err
		}
	}
	if m.finish == nil || m.finished(f.dir) {
		return nil
	}
	return m.finish(f)
}

// matches reports whether path holds exactly this download and its tail.
func (f file) matches(path string) bool {
	r, err := os.Open(path)
	if err != nil {
		return false
	}
	defer r.Close()
	hash := sha256.New()
	if _, err := io.CopyN(hash, r, f.size); err != nil {
		return false
	}
	tail, err := io.ReadAll(io.LimitReader(r, int64(len(f.tail))+1))
	return err == nil && bytes.Equal(tail, f.tail) && hex.EncodeToString(hash.Sum(nil)) == f.sum
}
