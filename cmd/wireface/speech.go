package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"wireface/data"
	"wireface/voice/models"
)

// voiceProgram returns the path of the voice service, which is installed beside this program.
func voiceProgram() string {
	name := "wireface-voice"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return name
	}
	return filepath.Join(filepath.Dir(self), name)
}

func transcribeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "transcribe FILE.wav...",
		Short: "Print what the room would hear in each file",
		Args:  takes(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, files []string) error {
			voice := exec.CommandContext(cmd.Context(), voiceProgram(), append([]string{"transcribe", "--"}, files...)...)
			voice.Stdin, voice.Stdout, voice.Stderr = os.Stdin, os.Stdout, os.Stderr
			err := voice.Run()
			if errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf(`%s is missing: build it with "make build", which needs a C compiler`, voice.Path)
			}
			return err
		},
	}
}

func setupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "setup",
		Short: "Fetch the speech models now, rather than on first use",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := data.Models()
			if err != nil {
				return err
			}
			if err := models.Setup(cmd.Context(), dir, os.Stderr); err != nil {
				return err
			}
			tell("the speech models are ready in " + dir)
			return nil
		},
	}
}
