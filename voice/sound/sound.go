// Package sound reads, writes, resamples and measures mono audio, held as samples from -1 to 1.
package sound

import (
	"math"
	"time"
)

// Level returns the root mean square of the samples.
func Level(samples []float32) float64 {
	sum := 0.0
	for _, s := range samples {
		sum += float64(s) * float64(s)
	}
	return math.Sqrt(sum / float64(max(len(samples), 1)))
}

// Peak returns the largest magnitude among the samples.
func Peak(samples []float32) (peak float32) {
	for _, s := range samples {
		peak = max(peak, s, -s)
	}
	return peak
}

// Scale returns a copy of the samples, multiplied by gain.
func Scale(samples []float32, gain float32) []float32 {
	out := make([]float32, len(samples))
	for i, s := range samples {
		out[i] = s * gain
	}
	return out
}

// Duration returns how long n samples last at a rate.
func Duration(n, rate int) time.Duration {
	return time.Duration(float64(n) / float64(rate) * float64(time.Second))
}

// Count returns how many samples last d at a rate.
func Count(d time.Duration, rate int) int { return int(math.Round(d.Seconds() * float64(rate))) }
