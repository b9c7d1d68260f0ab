package listening

import (
	"slices"
	"time"
)

// Lengths, in frames.
const (
	// lead and trail are the sound kept before and after the speech.
	lead, trail = 8, 6
	// silence ends an utterance, and sentencePause a sentence that is said in several.
	silence, sentencePause = 16, 47
	// An utterance has at least shortest frames of speech, and is ended after longest in all.
	shortest, longest = 3, int(2 * time.Minute / FrameTime)
	// memory is how far back the levels of speech and of the room are judged.
	memory = 48
)

// Clip is an utterance, or as much of it as there is so far, with a margin on each side.
type Clip struct {
	Samples []float32
	// Began and Ended are the times of the first and the last sound of speech.
	Began, Ended time.Time
	// from is the time of the first sample.
	from time.Time
}

// frame is FrameSize samples that began at a time, and what is known of them.
type frame struct {
	samples []float32
	at      time.Time
	level   float64
	speech  float32
	// echo is set if our own voice accounts for all of the sound.
	echo bool
}

// endpointer finds where utterances begin and end.
type endpointer struct {
	// patience is the number of frames of silence that end an utterance.
	patience int
	// frames holds the open utterance and its lead, or else just a lead.
	frames []frame
	levels []float64
	// first and last index the frames of speech, of which there are spoken.
	first, last, spoken int
}

func (e *endpointer) push(f frame) {
	e.levels = append(e.levels[max(0, len(e.levels)-memory):], f.level)
	if e.spoken == 0 {
		e.frames = e.frames[max(0, len(e.frames)-lead):]
	}
	if e.isSpeech(f) {
		if e.last = len(e.frames); e.spoken == 0 {
			e.first = e.last
		}
		e.spoken++
	}
	e.frames = append(e.frames, f)
}

// isSpeech also asks the level, because the detector goes on for a while after speech has ended.
func (e *endpointer) isSpeech(f frame) bool {
	const begins, goesOn, faintest = 0.5, 0.3, 0.03
	if f.echo || f.speech < goesOn || e.spoken == 0 && f.speech < begins {
		return false
	}
	recent := e.levels[max(0, len(e.levels)-silence):]
	return f.level > faintest*slices.Max(recent) && f.level > 1.3*slices.Min(e.levels)
}

// open reports whether an utterance is under way.
func (e *endpointer) open() bool { return e.spoken >= shortest }

// quiet returns the number of frames since the last of speech.
func (e *endpointer) quiet() int { return len(e.frames) - 1 - e.last }

func (e *endpointer) over() bool {
	return e.spoken > 0 && (e.quiet() >= e.patience || len(e.frames) >= longest)
}

// span returns the times of the first and the last sound of the utterance.
func (e *endpointer) span() (began, ended time.Time) {
	return e.frames[e.first].at, e.frames[e.last].at.Add(FrameTime)
}

// clip returns at most the last n frames of the utterance. If it is amid echo, our own voice is left
// out of the margins, where it would add words. The faint ends of the user's words are kept.
func (e *endpointer) clip(n int, amidEcho bool) Clip {
	const onset, release = 3, 1
	end := min(len(e.frames), e.last+1+trail)
	start := max(0, end-n)
	frames := e.frames[start:end]
	c := Clip{from: frames[0].at, Samples: make([]float32, 0, len(frames)*FrameSize)}
	c.Began, c.Ended = e.span()
	for i, f := range frames {
		if amidEcho && f.echo && (start+i < e.first-onset || start+i > e.last+release) {
			f.samples = make([]float32, FrameSize)
		}
		c.Samples = append(c.Samples, f.samples...)
	}
	return c
}

// reset ends the utterance. What came after it may lead into the next.
func (e *endpointer) reset() {
	if e.spoken > 0 {
		e.frames, e.spoken = slices.Clone(e.frames[e.last+1:]), 0
	}
}
