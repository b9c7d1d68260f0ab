// Package piper runs Piper voices on sherpa-onnx, for package speaking.
package piper

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	sherpa "github.com/k2-fsa/sherpa-onnx-go/sherpa_onnx"

	"wireface/data"
	"wireface/voice/models"
)

// Without these settings each voice keeps the memory of its longest sentence, and idle threads spin.
const (
	settingsFile = "piper.conf"
	settings     = "EnableCpuMemArena=0\nEnableMemPattern=0\nSessionConfig.session.intra_op.allow_spinning=0\n"
)

// Variation is how much a voice's sound and rhythm vary by chance, from 0 to 1.
type Variation float32

// A Steady voice says the same text in the same way each time.
const (
	Natural Variation = 1
	Steady  Variation = 1e-20 // sherpa-onnx takes zero to mean its default
)

// Voice implements speaking.Synthesiser. It is safe for concurrent use.
type Voice struct {
	mu  sync.Mutex
	tts *sherpa.OfflineTts
}

// Load loads a voice that the store has, with its pronunciation data.
//
// It makes the store the process's working folder, and uses paths from there: espeak-ng cannot open
// a long path, nor on Windows one with letters beyond ASCII.
func Load(store *models.Store, name string, v Variation) (*Voice, error) {
	if err := os.Chdir(store.Dir); err != nil {
		return nil, err
	}
	if old, _ := os.ReadFile(settingsFile); string(old) != settings {
		_ = data.WriteFile(settingsFile, []byte(settings)) // in a read-only store, the defaults serve
	}
	tts := sherpa.NewOfflineTts(&sherpa.OfflineTtsConfig{MaxNumSentences: 1, Model: sherpa.OfflineTtsModelConfig{
		NumThreads: min(runtime.GOMAXPROCS(0), 4), Provider: "cpu:" + settingsFile,
		Vits: sherpa.OfflineTtsVitsModelConfig{
			Model: filepath.Join(name, models.VoiceFile(name)), Tokens: filepath.Join(name, models.TokensFile),
			DataDir: models.Pronunciation.Name, NoiseScale: 0.667 * float32(v), NoiseScaleW: 0.6 * float32(v), LengthScale: 1,
		},
	}})
	if tts == nil {
		return nil, fmt.Errorf("cannot load the voice %s", name)
	}
	return &Voice{tts: tts}, nil
}

// Synthesise implements speaking.Synthesiser.
func (v *Voice) Synthesise(text string, speed float64) []float32 {
	v.mu.Lock()
	defer v.mu.Unlock()
	if audio := v.tts.Generate(text, 0, float32(speed)); audio != nil {
		return audio.Samples
	}
	return nil
}
