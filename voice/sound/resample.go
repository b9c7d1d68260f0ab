package sound

import (
	"math"
	"sync"
)

const (
	// The filter is a Hann-windowed sinc with this many zero crossings on each side.
	crossings = 12
	// steps is the number of entries in its table from one crossing to the next.
	steps = 512
	// passband is the share of the lower rate's bandwidth that is kept.
	passband = 0.96
)

var kernel = sync.OnceValue(func() []float32 {
	table := make([]float32, crossings*steps+1)
	table[0] = 1
	for i := 1; i < len(table); i++ {
		x := math.Pi * float64(i) / steps
		table[i] = float32(math.Sin(x) / x * (1 + math.Cos(x/crossings)) / 2)
	}
	return table
})

// Resample converts samples from one rate to another.
func Resample(samples []float32, from, to int) []float32 {
	r := resampler{from: from, to: to}
	r.add(samples)
	return r.finish()
}

// resampler converts a stream, and holds only as much of its input as the filter needs.
type resampler struct {
	from, to int
	in, out  []float32
	dropped  int // the samples before in[0]
}

func (r *resampler) add(samples []float32) {
	if r.from == r.to {
		r.out = append(r.out, samples...)
		return
	}
	r.in = append(r.in, samples...)
	r.convert(r.reach())
	if spare := int(r.position()-r.reach()) - 1; spare > 0 {
		r.in = r.in[:copy(r.in, r.in[spare:])]
		r.dropped += spare
	}
}

func (r *resampler) finish() []float32 {
	if r.from != r.to {
		r.convert(0)
	}
	return r.out
}

func (r *resampler) cutoff() float64 { return passband * min(1, float64(r.to)/float64(r.from)) }

// reach is how many input samples the filter spans on each side.
func (r *resampler) reach() float64 { return crossings / r.cutoff() }

// position is where in the held input the next output sample lies.
func (r *resampler) position() float64 {
	return float64(len(r.out))*float64(r.from)/float64(r.to) - float64(r.dropped)
}

// convert produces every sample that lies more than margin before the end of the input.
func (r *resampler) convert(margin float64) {
	table, cutoff, reach := kernel(), r.cutoff(), r.reach()
	for at := r.position(); at+margin < float64(len(r.in)); at = r.position() {
		var sum float32
		for i := max(0, int(math.Ceil(at-reach))); i <= min(len(r.in)-1, int(at+reach)); i++ {
			sum += r.in[i] * table[int(math.Abs(float64(i)-at)*cutoff*steps+0.5)]
		}
		r.out = append(r.out, sum*float32(cutoff))
	}
}
