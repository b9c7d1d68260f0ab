package listening

import (
	"strings"
	"time"

	"wireface/voice/sound"
)

const (
	// Moonshine loses its place in longer clips, so longer speech is cut at a pause into pieces.
	longestPiece = 22 * Rate
	// tokensPerSecond is more than anyone can say.
	tokensPerSecond = 9
	loudness        = 0.7
)

// Result is what a clip says.
type Result struct {
	Text string
	// Sure means that the audio strongly supports the words that decide something.
	Sure bool
}

// Recogniser writes down one utterance after another. It is not safe for concurrent use.
type Recogniser struct {
	model Model
	// These belong to the utterance that began at began: its finished pieces, how many samples
	// they cover, and the latest tokens of the piece after them.
	began  time.Time
	pieces []Result
	done   int
	draft  []int
}

// NewRecogniser returns a Recogniser that uses a model.
func NewRecogniser(model Model) *Recogniser { return &Recogniser{model: model} }

// Recognise writes down a clip, and spells the given names as they are given. A clip that begins
// at the same time as the last one is that one grown longer, and costs little more than its new
// part. In a clip that may be our own voice, a word is taken for a command only on strong evidence.
func (r *Recogniser) Recognise(c Clip, names []string, echo bool) (Result, error) {
	if !c.from.Equal(r.began) || r.done >= len(c.Samples) {
		*r = Recogniser{model: r.model, began: c.from}
	}
	for len(c.Samples)-r.done > longestPiece+Rate {
		rest := c.Samples[r.done:]
		end := pause(rest[:longestPiece])
		piece, err := r.piece(rest[:end], names, echo)
		if err != nil {
			return Result{}, err
		}
		r.pieces, r.done, r.draft = append(r.pieces, piece), r.done+end, nil
	}
	last, err := r.piece(c.Samples[r.done:], names, echo)
	if len(r.pieces) == 0 {
		return last, err
	}
	var text strings.Builder
	for _, p := range r.pieces {
		text.WriteString(p.Text + " ")
	}
	first := r.pieces[0]
	return Result{strings.Join(strings.Fields(text.String()+last.Text), " "), first.Sure && !consenting(first.Text)}, err
}

func (r *Recogniser) piece(samples []float32, names []string, echo bool) (Result, error) {
	peak := sound.Peak(samples)
	if peak == 0 || len(samples) < 4*FrameSize {
		return Result{}, nil
	}
	decoder, err := r.model.Encode(sound.Scale(samples, loudness/peak))
	if err != nil {
		return Result{}, err
	}
	defer decoder.Close()
	read := &reading{vocabulary: r.model.Vocabulary(), decoder: decoder, known: map[string][]choice{}}
	r.draft = read.write(nil, r.draft, 4+len(samples)*tokensPerSecond/Rate)
	result := Result{Text: read.vocabulary.text(r.draft)}
	if r.done == 0 {
		result = judge{read, r.draft, names, echo}.decide(result.Text, sound.Duration(len(samples), Rate))
	}
	if letters(result.Text) == "" {
		result = Result{}
	}
	return result, read.err
}

// pause returns the middle of the quietest stretch in the second half of the samples.
func pause(samples []float32) (at int) {
	const stretch = 8 * FrameSize
	lowest := 0.0
	for from := len(samples) / 2; from+stretch <= len(samples); from += FrameSize {
		if level := sound.Level(samples[from : from+stretch]); at == 0 || level < lowest {
			at, lowest = from+stretch/2, level
		}
	}
	return at
}
