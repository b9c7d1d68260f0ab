// Package onnx runs Silero and Moonshine on onnxruntime, for package listening.
package onnx

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	// The runtime is the one that sherpa-onnx links, so the system has found and loaded it already.
	_ "github.com/k2-fsa/sherpa-onnx-go/sherpa_onnx"
	ort "github.com/yalue/onnxruntime_go"
)

var start = sync.OnceValue(func() error {
	switch runtime.GOOS {
	case "windows":
		ort.SetSharedLibraryPath("onnxruntime.dll")
	case "darwin":
		ort.SetSharedLibraryPath("@rpath/libonnxruntime.dylib")
	default:
		ort.SetSharedLibraryPath("libonnxruntime.so")
	}
	if err := ort.InitializeEnvironment(ort.WithLogLevelError()); err != nil {
		return fmt.Errorf("cannot start onnxruntime: %w", err)
	}
	return ort.DisableTelemetry()
})

func open(path string, threads int, inputs, outputs []string) (*ort.DynamicAdvancedSession, error) {
	if err := start(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it fails only when called twice
	err = errors.Join(
		options.SetIntraOpNumThreads(threads),
		options.SetMemPattern(false), // every clip has a new shape
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
		// This dequantises the output layer once, and not at every step.
		options.AddSessionConfigEntry("session.disable_quant_qdq", "1"),
	)
	if err != nil {
		return nil, err
	}
	return ort.NewDynamicAdvancedSession(path, inputs, outputs, options)
}

// values collects the tensors of one run, to check and free them together.
type values struct {
	list []ort.Value
	err  error
}

func add[T ort.TensorData](v *values, data []T, shape ...int64) ort.Value {
	t, err := ort.NewTensor(shape, data)
	if err != nil {
		v.err = err
		return nil
	}
	v.list = append(v.list, t)
	return t
}

func (v *values) free() { free(v.list) }

func free(list []ort.Value) {
	for _, v := range list {
		if v != nil {
			_ = v.Destroy() // it reports no errors for tensors
		}
	}
}
