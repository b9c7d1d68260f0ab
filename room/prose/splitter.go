// Package prose turns an agent's streamed Markdown into the sentences that a colleague would say
// aloud, and tells a pass from speech.
//
// Text goes through five stages, one character at a time: the scrubber drops terminal codes, the
// block stage reads the start of each line, the inline stage gathers words without their markup,
// each word is rewritten for the ear, and the last stage ends sentences. Every stage looks ahead a
// bounded distance, so the result does not depend on how the text was cut, and time is linear.
package prose

// Splitter yields the sentences of one reply as it streams. The zero value is ready.
type Splitter struct {
	scrubber scrubber
	blocks   blocks
}

// Write takes the next chunk and returns the sentences that are now complete.
func (s *Splitter) Write(chunk string) []string {
	s.scrubber.write(chunk, s.blocks.put)
	return s.speech().take()
}

// Flush ends the current line and returns the rest, unless all of it is a pass. Write may follow.
func (s *Splitter) Flush() []string {
	s.finish()
	return s.speech().flush()
}

func (s *Splitter) finish() {
	s.scrubber = scrubber{}
	s.blocks.put('\n')
	s.blocks.endBlock()
}

func (s *Splitter) speech() *speech { return &s.blocks.inline.speech }

// Sentences returns the sentences of a whole reply.
func Sentences(text string) []string {
	var s Splitter
	return append(s.Write(text), s.Flush()...)
}
