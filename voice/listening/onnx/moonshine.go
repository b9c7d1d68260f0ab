package onnx

import (
	"fmt"
	"path/filepath"
	"runtime"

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
		m.decoder, err = open(filepath.Join(dir, models.DecoderFile), max(1, threads/2), inputs, outputs)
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
	return &decoder{session: m.decoder, audio: audio[0], caches: map[string][]ort.Value{}}, nil
}
