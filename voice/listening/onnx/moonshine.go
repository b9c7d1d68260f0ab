package onnx

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
	"golang.org/x/sync/errgroup"

	"wireface/voice/listening"
	"wireface/voice/models"
)

// The shape of Moonshine base. Each layer caches four tensors: the keys and values of the text so
// far, then those of the audio.
const (
	layers, heads, headSize = 8, 8, 52
	cached                  = 4 * layers
	startToken              = 1
)

// Moonshine implements listening.Model.
type Moonshine struct {
	encoder, decoder *ort.DynamicAdvancedSession
	vocabulary       *listening.Vocabulary
}

// LoadMoonshine loads the recogniser in dir.
func LoadMoonshine(dir string) (*Moonshine, error) {
	m, threads := &Moonshine{}, min(runtime.GOMAXPROCS(0), 4)
	inputs, outputs := []string{"input_ids", "encoder_hidden_states", "use_cache_branch"}, []string{"logits"}
	for layer := range layers {
		for _, part := range []string{"decoder.key", "decoder.value", "encoder.key", "encoder.value"} {
			inputs = append(inputs, fmt.Sprintf("past_key_values.%d.%s", layer, part))
			outputs = append(outputs, fmt.Sprintf("present.%d.%s", layer, part))
		}
	}
	var loading errgroup.Group
	loading.Go(func() (err error) {
		m.decoder, err = open(filepath.Join(dir, models.DecoderFile), threads, inputs, outputs)
		return err
	})
	loading.Go(func() (err error) {
		m.encoder, err = open(filepath.Join(dir, models.EncoderFile), threads, []string{"input_values"}, []string{"last_hidden_state"})
		return err
	})
	loading.Go(func() (err error) {
		m.vocabulary, err = listening.ReadVocabulary(filepath.Join(dir, models.TokenizerFile))
		return err
	})
	return m, loading.Wait()
}

// Vocabulary implements listening.Model.
func (m *Moonshine) Vocabulary() *listening.Vocabulary { return m.vocabulary }

// Encode implements listening.Model.
func (m *Moonshine) Encode(samples []float32) (listening.Decoder, error) {
	var in values
	defer in.free()
	if add(&in, samples, 1, int64(len(samples))); in.err != nil {
		return nil, in.err
	}
	audio := make([]ort.Value, 1)
	if err := m.encoder.Run(in.list, audio); err != nil {
		return nil, err
	}
	return &decoder{session: m.decoder, audio: audio[0], cache: make([]ort.Value, cached)}, nil
}

// decoder predicts the text of one clip. Its cache is that of the tokens last asked about.
type decoder struct {
	session *ort.DynamicAdvancedSession
	audio   ort.Value
	cache   []ort.Value
	tokens  []int
}

// Predict implements listening.Decoder.
func (d *decoder) Predict(tokens []int, n int) ([][]float32, error) {
	tokens = append([]int{startToken}, tokens...)
	step := n == 1 && len(d.tokens) > 0 && slices.Equal(d.tokens, tokens[:len(tokens)-1])
	var ids []int64
	for i, token := range tokens {
		if !step || i == len(tokens)-1 {
			ids = append(ids, int64(token))
		}
	}
	var made values
	defer made.free()
	inputs := []ort.Value{add(&made, ids, 1, int64(len(ids))), d.audio, add(&made, []bool{step}, 1)}
	if step {
		inputs = append(inputs, d.cache...)
	} else { // the model ignores its cache, but wants one
		unused := add(&made, make([]float32, heads*headSize), 1, heads, 1, headSize)
		inputs = append(inputs, slices.Repeat([]ort.Value{unused}, cached)...)
	}
	if made.err != nil {
		return nil, made.err
	}
	outputs := make([]ort.Value, 1+cached)
	defer free(outputs)
	if err := d.session.Run(inputs, outputs); err != nil {
		return nil, err
	}
	for i := range d.cache {
		if ofText := i%4 < 2; ofText || !step {
			d.cache[i], outputs[1+i] = outputs[1+i], d.cache[i]
		}
	}
	d.tokens = tokens
	logits := outputs[0].(*ort.Tensor[float32]).GetData()
	width := len(logits) / len(ids)
	return slices.Collect(slices.Chunk(slices.Clone(logits[len(logits)-n*width:]), width)), nil
}

// Close implements listening.Decoder.
func (d *decoder) Close() { free(append(d.cache, d.audio)) }
