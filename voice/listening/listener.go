package listening

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"wireface/bus/msg"
	"wireface/voice/echo"
	"wireface/voice/sound"
)

const (
	// Over a voice, the last window frames are recognised after every partialEvery of speech.
	window, partialEvery = 80, 10
	// longestEcho, in frames, ends an utterance at its next pause if it may be our own voice.
	longestEcho = 150
	// stall is how long the microphone may deliver nothing before the utterance is ended.
	stall = time.Second
)

// Frame is FrameSize samples from the microphone, and the time of the first.
type Frame struct {
	Samples []float32
	At      time.Time
}

// Listener reports what a microphone hears, as msg.Hearing and msg.Heard values.
type Listener struct {
	detector   Detector
	recogniser *Recogniser
	monitor    *echo.Monitor
	names      func() []string
	report     func(any)
	submit     func(job)

	// These belong to the goroutine that takes the frames. The last two are about the open
	// utterance: whether Hearing has been sent, and how much speech the last partial result covered.
	endpoint  endpointer
	announced bool
	covered   int

	// ready belongs to the goroutine that recognises: the result for the last whole clip.
	ready struct {
		from   time.Time
		length int
		echo   bool
		Result
	}
}

// job is work for the recogniser. Results are reported in the order of the jobs.
type job struct {
	clip Clip
	// message is a Hearing, a Heard that lacks its text, or nil to have the text ready for later.
	message any
	echo    bool
	// played is what the speech was over.
	played string
	// optional jobs are dropped when another is waiting.
	optional bool
}

// NewListener returns a Listener that knows our own voice from playback, which may be nil, and asks
// names for the names to listen for.
func NewListener(d Detector, m Model, playback *echo.Playback, names func() []string, report func(any)) *Listener {
	d.Reset()
	if playback == nil {
		playback = &echo.Playback{}
	}
	return &Listener{
		detector: d, recogniser: NewRecogniser(m), monitor: echo.NewMonitor(playback),
		names: names, report: report, endpoint: endpointer{patience: silence},
	}
}

// Listen takes frames until ctx ends. An utterance that is then open gets a Heard with no text.
func (l *Listener) Listen(ctx context.Context, frames <-chan Frame) error {
	group, ctx := errgroup.WithContext(ctx)
	jobs := make(chan job, 1024)
	l.submit = func(j job) { jobs <- j }
	group.Go(func() error {
		for j := range jobs {
			if ctx.Err() != nil {
				j.clip = Clip{}
			}
			if j.optional && len(jobs) > 0 {
				continue
			}
			if err := l.work(j); err != nil {
				group.Go(func() error { return err }) // the queue is still emptied, so that each utterance is closed
			}
		}
		return nil
	})
	group.Go(func() error {
		defer close(jobs)
		defer l.finish()
		for stalled := time.NewTimer(stall); ; stalled.Reset(stall) {
			select {
			case f := <-frames:
				if err := l.push(f.Samples, f.At); err != nil {
					return err
				}
			case <-stalled.C:
				l.finish()
			case <-ctx.Done():
				return nil
			}
		}
	})
	return group.Wait()
}

func (l *Listener) push(samples []float32, at time.Time) (err error) {
	f, e := frame{samples: samples, at: at, level: sound.Level(samples)}, &l.endpoint
	if f.speech, err = l.detector.Speech(samples); err != nil {
		return err
	}
	if e.spoken > 0 && at.Sub(e.frames[len(e.frames)-1].at) > stall {
		l.finish()
	}
	f.echo = l.monitor.Hear(at, f.level, f.speech >= 0.5)
	if e.push(f); e.over() {
		l.finish()
	}
	if !e.open() {
		return nil
	}
	heard, verdict := l.describe()
	suspect := heard.Echo != ""
	switch {
	case suspect && len(e.frames) > longestEcho && l.monitor.Playing(at) && (e.quiet() >= 4 || len(e.frames) > 2*longestEcho):
		l.finish()
	case !l.announced && !heard.Over && !suspect && verdict.Settled:
		l.announced = true
		l.submit(job{message: msg.Hearing{Began: heard.Began}})
	case l.monitor.Playing(at) && (e.spoken >= l.covered+partialEvery || e.quiet() == trail/2 && e.spoken > l.covered):
		l.covered, heard.Partial = e.spoken, true
		l.submit(job{clip: e.clip(window, suspect), message: heard, echo: suspect, played: verdict.Played, optional: true})
	case e.quiet() == trail && !l.monitor.Playing(at): // over a voice it could displace a partial result
		l.submit(job{clip: e.clip(2*longest, suspect), echo: suspect, optional: true})
	}
	return nil
}

// describe returns all that is known of the open utterance but its text.
func (l *Listener) describe() (heard msg.Heard, v echo.Verdict) {
	heard.Began, heard.Ended = l.endpoint.span()
	v = l.monitor.Judge(heard.Began, heard.Ended)
	heard.Over, heard.Echo, heard.Foreign = v.Over, v.Echo, v.Foreign
	return heard, v
}

// finish ends the open utterance, if there is one.
func (l *Listener) finish() {
	if l.endpoint.open() {
		heard, verdict := l.describe()
		l.submit(job{clip: l.endpoint.clip(2*longest, heard.Echo != ""), message: heard, echo: heard.Echo != "", played: verdict.Played})
	}
	l.endpoint.reset()
	l.announced, l.covered = false, 0
}

func (l *Listener) work(j job) (err error) {
	if _, ok := j.message.(msg.Hearing); ok {
		l.report(j.message)
		return nil
	}
	r := &l.ready
	if !r.from.Equal(j.clip.from) || r.length != len(j.clip.Samples) || r.echo != j.echo {
		r.from, r.length, r.echo = j.clip.from, len(j.clip.Samples), j.echo
		r.Result, err = l.recogniser.Recognise(j.clip, l.names(), j.echo)
	}
	if heard, ok := j.message.(msg.Heard); ok && (r.Text != "" || !heard.Partial) {
		// A partial result has too little sound behind it to show that the user still wears headphones.
		if heard.Echo == "" && (heard.Partial || parrots(r.Text, j.played)) {
			heard.Echo = j.played
		}
		heard.Text, heard.Sure = withoutRepeats(r.Text, heard.Echo), r.Sure
		l.report(heard)
	}
	return err
}
