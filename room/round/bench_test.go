package round_test

import (
	"fmt"
	"testing"

	"wireface/bus/msg"
)

// BenchmarkRound times the rules alone, with the roster that the room takes after each event.
func BenchmarkRound(b *testing.B) {
	for _, size := range []int{3, 32} {
		b.Run(fmt.Sprint("faces=", size), func(b *testing.B) {
			s := newStage(func(_, _ any) {})
			var ids []string
			for i := range size {
				ids = append(ids, fmt.Sprint("face-", i))
				s.join(ids[i], "/src")
			}
			for b.Loop() {
				s.step(msg.Say{Text: "What do you think?"})
				for len(s.rules.Roster().Open) > 0 {
					for _, id := range ids {
						if s.running(id) != nil {
							s.write(id, "I think so. It looks right to me.")
							s.finish(id, "")
							s.rules.Roster()
						}
					}
					for s.playing != nil {
						s.endSentence()
					}
				}
			}
		})
	}
}
