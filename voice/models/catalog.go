// Package models fetches the speech models and vouches for the files on disk. It needs no cgo.
package models

import (
	"path"
	"slices"
)

// Model is a set of files that are of use only together.
type Model struct {
	// Name is the model's folder in a Store, and Title what the user is told.
	Name, Title string
	files       []file
	// finish makes the files that are not downloaded as they are, and finished checks them.
	finish   func(*fetch) error
	finished func(dir string) bool
}

// file is one download, pinned by its size and SHA-256.
type file struct {
	github bool // on GitHub, not on the hub
	remote string
	size   int64
	sum    string
	// tail is appended to the download.
	tail []byte
}

func (f file) name() string { return path.Base(f.remote) }

// The files that the speech engines open, inside their model's folder.
const (
	DetectorFile  = "silero_vad.onnx"
	EncoderFile   = "encoder_model_quantized.onnx"
	DecoderFile   = "decoder_model_merged_quantized.onnx"
	TokenizerFile = "tokenizer.json"
	TokensFile    = "tokens.txt"
)

const (
	moonshineRepo = "onnx-community/moonshine-base-ONNX/resolve/b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad/"
	piperRepo     = "rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/"
)

// Detector is Silero, which tells speech from other sound.
var Detector = Model{Name: "silero", Title: "the speech detector", files: []file{{
	github: true, remote: "snakers4/silero-vad/raw/v6.2.1/src/silero_vad/data/" + DetectorFile,
	size: 2327524, sum: "1a153a22f4509e292a94e67d6f9b85e8deb25b4988682b7e174c65279d8788e3",
}}}

// Recogniser is Moonshine, which turns speech into text.
var Recogniser = Model{Name: "moonshine-base", Title: "the speech recogniser", files: []file{
	{remote: moonshineRepo + "onnx/" + EncoderFile, size: 20513063, sum: "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751"},
	{remote: moonshineRepo + "onnx/" + DecoderFile, size: 42498870, sum: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3"},
	{remote: moonshineRepo + TokenizerFile, size: 3761754, sum: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"},
}}

// Pronunciation is the English part of espeak-ng's data, which every voice needs.
var Pronunciation = Model{Name: espeakFolder, Title: "the pronunciation data", finish: installEspeak, finished: espeakInstalled}

// Voices are the Piper voices.
var Voices = []Model{
	piperVoice("john", "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
		4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
	piperVoice("kristin", "5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4",
		4968, "5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c"),
	piperVoice("bryce", "dc9caa6c313199ffb5ac698b6e542fa6cba388aeaf2731e25262e33b9810aef1",
		4966, "7ceb1bc4af6d4e41b6d1edbb86c67e91e01eaa71f66db4cd0ae92ac704d415be"),
	piperVoice("ljspeech", "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
		4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
}

// Voice returns the voice with this name.
func Voice(name string) (Model, bool) {
	i := slices.IndexFunc(Voices, func(m Model) bool { return m.Name == name })
	if i < 0 {
		return Model{}, false
	}
	return Voices[i], true
}

// Size is the number of bytes that a model downloads, as far as that is known beforehand.
func (m Model) Size() (size int64) {
	for _, f := range m.files {
		size += f.size
	}
	return size
}
