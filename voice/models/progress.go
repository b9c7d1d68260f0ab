package models

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// watch shows a model's download until stop is called. It measures the files on disk, so it also
// follows a download that another process is making.
func (s *Store) watch(m Model, report func(int64)) (stop func(complete bool)) {
	show, end := s.display(m)
	result, ended := make(chan bool), make(chan struct{})
	before := s.present(m)
	report(before)
	go func() {
		defer close(ended)
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-tick:
				// A download that never starts shows nothing, however often it is tried.
				if done := s.present(m); done != before {
					show(done)
					report(done)
				}
			case complete := <-result:
				if complete {
					show(m.Size())
					report(m.Size())
				}
				end()
				return
			}
		}
	}()
	return func(complete bool) {
		result <- complete
		<-ended
	}
}

// present counts the bytes of a model that have arrived.
func (s *Store) present(m Model) (done int64) {
	for _, f := range m.files {
		path := filepath.Join(s.Path(m), f.name())
		size := sizeOf(path + partSuffix)
		if size == 0 && sizeOf(path) == f.size+int64(len(f.tail)) {
			size = f.size
		}
		done += min(size, f.size)
	}
	return done
}

// display draws a bar on a terminal. Elsewhere it prints a line for each quarter.
func (s *Store) display(m Model) (show func(done int64), end func()) {
	label, size := "Fetching "+m.Title, m.Size()
	if size == 0 {
		return func(int64) { fmt.Fprintln(s.out, label+": done") }, func() {}
	}
	if f, ok := s.out.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		bar := progressbar.NewOptions64(size, progressbar.OptionSetWriter(f), progressbar.OptionSetDescription(label),
			progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetWidth(16))
		ending := ""
		return func(done int64) {
			_ = bar.Set64(done) // a lost frame does no harm
			ending = "\n"
		}, func() { fmt.Fprint(f, ending) }
	}
	shown := int64(-1)
	return func(done int64) {
		if quarter := 4 * done / size; quarter > shown {
			shown = quarter
			fmt.Fprintf(s.out, "%s: %d%% of %.0f MB\n", label, 100*done/size, float64(size)/1e6)
		}
	}, func() {}
}
