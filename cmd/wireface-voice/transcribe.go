package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"wireface/voice"
	"wireface/voice/listening"
	"wireface/voice/sound"
)

var usualNames = []string{"Claude", "Codex", "OpenCode"}

func transcribeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "transcribe FILE.wav...", Short: "Print what a room would hear in each file", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (failure error) {
			store, err := openStore()
			if err != nil {
				return err
			}
			var engine *voice.Engine // a bad file is refused without waiting for it
			for _, path := range paths {
				samples, err := readWAV(path)
				if err != nil {
					complain(err)
					failure = errReported
					continue
				}
				if engine == nil {
					if engine, err = voice.LoadEngine(cmd.Context(), store); err != nil {
						return err
					}
				}
				heard, err := engine.Transcribe(samples, usualNames)
				if err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				fmt.Printf("%s\t%s\n", path, heard.Text)
			}
			return failure
		},
	}
}

func readWAV(path string) ([]float32, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	samples, err := sound.ReadWAV(file, listening.Rate)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return samples, nil
}
