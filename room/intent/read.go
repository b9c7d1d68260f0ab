package intent

// Kind is the sort of thing that the user said.
type Kind int

// The kinds of utterance.
const (
	// Nothing has no words.
	Nothing Kind = iota
	// Question is anything for the agents.
	Question
	// Stop is only stop words.
	Stop
	// Name is a bare name, or a name with a stop word.
	Name
)

// Meaning is what an utterance asks of the room.
type Meaning struct {
	Kind Kind
	// To is the id of the face addressed, or empty.
	To string
	// Alike means that the name only sounded like the face's.
	Alike bool
	// Everyone is "Everyone, ...", and Only is "Only Codex, ...".
	Everyone, Only bool
	// AtOnce marks a Stop with the word "stop" itself, which needs no pause after it.
	AtOnce bool
	// Interrupts means that these words silence a voice: they have an address or open with a stop word.
	Interrupts bool
}

// Read returns the meaning of what the user typed or said.
func (n *Names) Read(text string) Meaning { return n.read(split(text)) }

// Stops reports whether text is only stop words, with or without a name.
func (n *Names) Stops(text string) bool {
	words := split(text)
	_, bare := n.bare(words)
	return bare && stopPhrases.within(words)
}

func (n *Names) read(words []word) Meaning {
	if len(words) == 0 {
		return Meaning{}
	}
	if m, ok := n.bare(words); ok {
		return m
	}
	a, ok := n.opening(words)
	if !ok {
		a, ok = n.closing(words)
	}
	return Meaning{
		Kind: Question, To: a.to, Alike: a.alike, Everyone: a.everyone, Only: a.only,
		Interrupts: ok || stopPhrases.opens(skip(words, openers)),
	}
}

// bare reads an utterance that holds nothing but stop words, one name, and the padding around them.
func (n *Names) bare(words []word) (Meaning, bool) {
	var called call
	var stopped, atOnce, only, chatty bool
	for rest := words; len(rest) > 0; {
		size := stopPhrases.match(rest)
		at := len(words) - len(rest)
		var calls []call
		if at < maxPadding {
			calls = n.calls(rest)
		}
		switch {
		case len(calls) > 0 && calls[0].size >= size:
			c := calls[0]
			if called.size > 0 && c.to != called.to || c.alike && stopped && !words[at-1].paused() {
				return Meaning{}, false // two names, or "stop cloud"
			}
			c.alike = c.alike && (called.size == 0 || called.alike)
			called, size = c, c.size
		case size > 0:
			if rest[0].quoted() && rest[0].text != "stop" {
				return Meaning{}, false // "--quiet", "wait()"
			}
			stopped, atOnce = true, atOnce || rest[0].text == "stop"
		default:
			size = max(openers.match(rest), stopPadding.match(rest), onlyWord.match(rest))
			if size == 0 || stopped && verdicts.opens(rest) {
				return Meaning{}, false
			}
			only = only || onlyWord.opens(rest)
			chatty = chatty || replies.opens(rest)
		}
		rest = rest[size:]
	}
	if called.to == "" {
		return Meaning{Kind: Stop, Everyone: called.everyone, AtOnce: atOnce, Interrupts: true}, stopped
	}
	return Meaning{Kind: Name, To: called.to, Alike: called.alike, Only: only && !stopped, Interrupts: true}, stopped || !chatty
}
