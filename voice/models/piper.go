package models

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"

	"wireface/data"
)

// VoiceRate is the sample rate of every voice.
const VoiceRate = 22050

const voiceSize = 63531379

// VoiceFile returns the name of a voice's network inside its folder.
func VoiceFile(voice string) string { return "en_US-" + voice + "-medium.onnx" }

// piperVoice describes a voice in the form that sherpa-onnx loads: Piper's own network with
// metadata added, and a tokens file made from Piper's configuration.
func piperVoice(name, networkSum string, configSize int64, configSum string) Model {
	remote := piperRepo + "en/en_US/" + name + "/medium/" + VoiceFile(name)
	config := file{remote: remote + ".json", size: configSize, sum: configSum}
	return Model{
		Name: name, Title: "the voice " + name,
		files: []file{config, {remote: remote, size: voiceSize, sum: networkSum, tail: metadata()}},
		finish: func(f *fetch) error {
			table, err := tokens(filepath.Join(f.dir, config.name()))
			if err != nil {
				return err
			}
			return data.WriteFile(filepath.Join(f.dir, TokensFile), table)
		},
		finished: func(dir string) bool {
			want, err := tokens(filepath.Join(dir, config.name()))
			got, _ := os.ReadFile(filepath.Join(dir, TokensFile)) // a missing file differs
			return err == nil && bytes.Equal(want, got)
		},
	}
}

// metadata encodes entries of ONNX's ModelProto.metadata_props, which may follow the other fields.
func metadata() (out []byte) {
	const metadataProps = 14
	for _, pair := range [][2]string{
		{"model_type", "vits"}, {"comment", "piper"}, {"language", "English"}, {"voice", "en"},
		{"has_espeak", "1"}, {"n_speakers", "1"}, {"sample_rate", strconv.Itoa(VoiceRate)},
	} {
		entry := protowire.AppendString(protowire.AppendTag(nil, 1, protowire.BytesType), pair[0])
		entry = protowire.AppendString(protowire.AppendTag(entry, 2, protowire.BytesType), pair[1])
		out = protowire.AppendBytes(protowire.AppendTag(out, metadataProps, protowire.BytesType), entry)
	}
	return out
}

// tokens lists each phoneme of a Piper configuration with its id.
func tokens(configPath string) (table []byte, err error) {
	content, err := os.ReadFile(configPath)
	if err != nil {
		return nil, err
	}
	var config struct {
		IDs map[string][1]int `json:"phoneme_id_map"`
	}
	if err := json.Unmarshal(content, &config); err != nil {
		return nil, err
	}
	for _, symbol := range slices.Sorted(maps.Keys(config.IDs)) {
		table = fmt.Appendf(table, "%s %d\n", symbol, config.IDs[symbol][0])
	}
	return table, nil
}
