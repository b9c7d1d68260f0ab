package voice

import (
	"context"

	"golang.org/x/sync/errgroup"

	"wireface/voice/listening"
	"wireface/voice/listening/onnx"
	"wireface/voice/models"
)

// Engine is the loaded models of listening.
type Engine struct {
	detector listening.Detector
	model    listening.Model
}

// LoadEngine fetches what is missing of the models of listening, and loads them.
func LoadEngine(ctx context.Context, store *models.Store) (*Engine, error) {
	for _, m := range listeningModels {
		if err := store.Fetch(ctx, m, func(int64) {}); err != nil {
			return nil, err
		}
	}
	return loadEngine(store)
}

var listeningModels = []models.Model{models.Detector, models.Recogniser}

func loadEngine(store *models.Store) (*Engine, error) {
	e := &Engine{}
	var loading errgroup.Group
	loading.Go(func() (err error) {
		e.detector, err = onnx.LoadSilero(store.Path(models.Detector))
		return err
	})
	loading.Go(func() (err error) {
		e.model, err = onnx.LoadMoonshine(store.Path(models.Recogniser))
		return err
	})
	if err := loading.Wait(); err != nil {
		return nil, err
	}
	return e, nil
}

// Transcribe returns what a room with faces of these names would hear in samples at listening.Rate.
func (e *Engine) Transcribe(samples []float32, names []string) (listening.Result, error) {
	return listening.Transcribe(samples, e.detector, e.model, names)
}
