package onnx

import (
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

const (
	startToken = 1
	// Scoring branches off among the first tokens, so the caches of runs up to this long are kept.
	branching = 12
)

// decoder predicts the text of one clip.
type decoder struct {
	session *ort.DynamicAdvancedSession
	audio   ort.Value
	// caches holds the cache after each short run of tokens and after the latest long one. The audio's
	// tensors never change, so they are kept once, in first.
	caches map[string][]ort.Value
	first  []ort.Value
	long   string
}

func ofAudio(i int) bool { return i%4 >= 2 }

// Predict implements listening.Decoder.
func (d *decoder) Predict(tokens []int, n int) ([][]float32, error) {
	ids := []int64{startToken}
	for _, token := range tokens {
		ids = append(ids, int64(token))
	}
	fed := ids
	past, step := d.caches[fmt.Sprint(ids[:len(ids)-1])]
	var made values
	defer made.free()
	if step = step && n == 1; step {
		fed, past = ids[len(ids)-1:], slices.Clone(past)
		for i := range past {
			if ofAudio(i) {
				past[i] = d.first[i]
			}
		}
	} else { // the model ignores its cache, but wants one
		past = slices.Repeat([]ort.Value{add(&made, make([]float32, heads*headSize), 1, heads, 1, headSize)}, cached)
	}
	inputs := append([]ort.Value{add(&made, fed, 1, int64(len(fed))), d.audio, add(&made, []bool{step}, 1)}, past...)
	if made.err != nil {
		return nil, made.err
	}
	outputs := make([]ort.Value, 1+cached)
	defer free(outputs)
	if err := d.session.Run(inputs, outputs); err != nil {
		return nil, err
	}
	d.keep(ids, outputs[1:])
	logits := outputs[0].(*ort.Tensor[float32]).GetData()
	width := len(logits) / len(fed)
	return slices.Collect(slices.Chunk(slices.Clone(logits[len(logits)-n*width:]), width)), nil
}

// keep moves the tensors that are worth keeping out of present.
func (d *decoder) keep(ids []int64, present []ort.Value) {
	key, text, audio := fmt.Sprint(ids), make([]ort.Value, cached), make([]ort.Value, cached)
	for i := range present {
		if !ofAudio(i) {
			text[i], present[i] = present[i], nil
		} else if d.first == nil {
			audio[i], present[i] = present[i], nil
		}
	}
	if d.first == nil {
		d.first = audio
	}
	if len(ids) > branching {
		free(d.caches[d.long])
		delete(d.caches, d.long)
		d.long = key
	}
	free(d.caches[key])
	d.caches[key] = text
}

// Close implements listening.Decoder.
func (d *decoder) Close() {
	for _, cache := range d.caches {
		free(cache)
	}
	free(append(d.first, d.audio))
}
