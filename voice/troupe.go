package voice

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"wireface/data"
	"wireface/voice/models"
	"wireface/voice/speaking"
	"wireface/voice/speaking/piper"
)

// troupe knows which voice each face has, and loads the voices as they are needed.
type troupe struct {
	*service
	// file keeps the casting, so that it outlasts this process.
	file string

	// loading is held while a voice is fetched and loaded. mu covers the rest, and is taken second.
	loading chan struct{}
	mu      sync.Mutex
	casting speaking.Casting
	faces   []string
	voices  map[string]speaking.Synthesiser
	// lost holds, for each voice that could not be had, the one that stands in for it.
	lost map[string]string
}

func newTroupe(s *service, dir string) *troupe {
	t := &troupe{
		service: s, file: filepath.Join(dir, "voices.json"), loading: make(chan struct{}, 1),
		voices: map[string]speaking.Synthesiser{}, lost: map[string]string{},
	}
	if err := data.ReadJSON(t.file, &t.casting); err != nil || t.casting == nil {
		t.casting = speaking.Casting{}
	}
	return t
}

// recast sets the faces that need a voice.
func (t *troupe) recast(faces []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := maps.Clone(t.casting)
	t.faces = faces
	if t.casting.Cast(faces); !maps.Equal(before, t.casting) {
		if err := data.WriteJSON(t.file, t.casting); err != nil {
			t.log.Warn("the faces' voices will not be remembered", "error", err)
		}
	}
}

// loadAll loads the voice of every face.
func (t *troupe) loadAll(ctx context.Context, downloading func()) error {
	t.mu.Lock()
	faces := t.faces
	t.mu.Unlock()
	for _, face := range faces {
		if _, _, err := t.voice(ctx, face, downloading); err != nil {
			return err
		}
	}
	return nil
}

// loaded returns a face's timbre, and its voice if that is loaded. The room itself borrows the
// voice of a face.
func (t *troupe) loaded(face string) (speaking.Timbre, speaking.Synthesiser) {
	t.mu.Lock()
	defer t.mu.Unlock()
	timbre := speaking.Timbre{Voice: models.Voices[0].Name, Pitch: 1}
	candidates := t.faces
	if _, cast := t.casting[face]; cast {
		candidates = []string{face}
	}
	for _, face := range slices.Backward(candidates) {
		other := t.casting[face]
		if standIn, ok := t.lost[other.Voice]; ok {
			other = other.StandIn(standIn)
		}
		if t.voices[other.Voice] != nil || t.voices[timbre.Voice] == nil || len(candidates) == 1 {
			timbre = other
		}
	}
	return timbre, t.voices[timbre.Voice]
}

// voice returns a face's voice and pitch, and loads the voice, or a stand-in, if need be.
func (t *troupe) voice(ctx context.Context, face string, downloading func()) (speaking.Synthesiser, float64, error) {
	timbre, voice := t.loaded(face)
	if voice != nil {
		return voice, timbre.Pitch, nil
	}
	select {
	case t.loading <- struct{}{}:
		defer func() { <-t.loading }()
	case <-ctx.Done():
		return nil, 0, context.Cause(ctx)
	}
	if timbre, voice = t.loaded(face); voice == nil {
		if err := t.loadOrReplace(ctx, timbre.Voice, downloading); err != nil {
			return nil, 0, err
		}
		if timbre, voice = t.loaded(face); voice == nil {
			return nil, 0, modelError{errors.New("the face has changed its voice")}
		}
	}
	return voice, timbre.Pitch, nil
}

func (t *troupe) loadOrReplace(ctx context.Context, name string, downloading func()) error {
	if err := t.fetch(ctx, downloading, models.Pronunciation); err != nil {
		return err
	}
	wanted, _ := models.Voice(name) // if it is unknown, loading it fails
	failure := t.load(ctx, wanted, downloading)
	if failure == nil || ctx.Err() != nil {
		return failure
	}
	// The last voice is the one that the fewest faces have. One on disk goes before a download.
	for _, download := range []bool{false, true} {
		for _, m := range slices.Backward(models.Voices) {
			if m.Name != name && (download && !errors.Is(failure, models.ErrNoAnswer) || t.store.Has(m)) && t.load(ctx, m, downloading) == nil {
				t.log.Warn("another voice stands in", "voice", m.Name, "error", failure)
				t.mu.Lock()
				t.lost[name] = m.Name
				t.mu.Unlock()
				return nil
			}
		}
	}
	return failure
}

// load is called with loading held, so it may read voices without mu.
func (t *troupe) load(ctx context.Context, m models.Model, downloading func()) error {
	if t.voices[m.Name] != nil {
		return nil
	}
	if err := t.fetch(ctx, downloading, m); err != nil {
		return err
	}
	voice, err := LoadVoice(t.store, m.Name)
	if err != nil {
		return modelError{err}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.voices[m.Name] = voice
	return nil
}

// LoadVoice loads a voice that the store has. With WIREFACE_STEADY_VOICES set, it says the same
// text in the same way each time.
func LoadVoice(store *models.Store, name string) (speaking.Synthesiser, error) {
	if os.Getenv("WIREFACE_STEADY_VOICES") != "" {
		return piper.Load(store, name, piper.Steady)
	}
	return piper.Load(store, name, piper.Natural)
}
