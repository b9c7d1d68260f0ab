package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"wireface/voice"
	"wireface/voice/models"
	"wireface/voice/sound"
	"wireface/voice/speaking"
)

// synthesiseCommand makes the speech that tests play into the microphone.
func synthesiseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "synthesise VOICE TEXT", Short: "Write a text as a WAV file to standard output", Args: cobra.ExactArgs(2), Hidden: true,
		RunE: func(_ *cobra.Command, args []string) error {
			store, err := openStore()
			if err != nil {
				return err
			}
			if m, known := models.Voice(args[0]); !known || !store.Has(m) || !store.Has(models.Pronunciation) {
				return fmt.Errorf("there is no voice %q in %s", args[0], store.Dir)
			}
			speaker, err := voice.LoadVoice(store, args[0])
			if err != nil {
				return err
			}
			var samples []float32
			speaking.Render(speaker, 1, args[1], func(clause []float32) bool {
				samples = append(samples, clause...)
				return true
			})
			return sound.WriteWAV(os.Stdout, samples, speaking.Rate)
		},
	}
}
