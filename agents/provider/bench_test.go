package provider_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"wireface/agents/agenttest"
)

// measure reports the mean of the times that step returns, for each real CLI.
func measure(b *testing.B, step func(r *rig) time.Duration) {
	for _, name := range agenttest.Names {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, name).start()
			r.begin("hi").reply()
			var total time.Duration
			for b.Loop() {
				total += step(r)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms/op")
		})
	}
}

func BenchmarkStart(b *testing.B) {
	measure(b, func(r *rig) time.Duration {
		require.NoError(r, r.Close())
		began := time.Now()
		r.start()
		return time.Since(began)
	})
}

func BenchmarkFirstDelta(b *testing.B) {
	measure(b, func(r *rig) time.Duration {
		began := time.Now()
		turn := r.begin("hi")
		defer turn.reply()
		receive(r, turn.spoke)
		return time.Since(began)
	})
}

func BenchmarkInterrupt(b *testing.B) {
	measure(b, func(r *rig) time.Duration {
		turn := r.begin("hang")
		receive(r, turn.spoke)
		began := time.Now()
		turn.stop()
		return time.Since(began)
	})
}
