package models

import (
	"archive/tar"
	"bytes"
	"compress/bzip2"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wireface/data"
)

const (
	espeakFolder  = "espeak-ng-data"
	espeakArchive = "k2-fsa/sherpa-onnx/releases/download/tts-models/espeak-ng-data.tar.bz2"
	// espeakLimit bounds the archive, and espeakUnpacked its content, at several times their size.
	espeakLimit, espeakUnpacked = 64 << 20, 256 << 20
	// sumFile records what was installed, since the data differs from source to source.
	sumFile = "sha256"
)

var espeakFiles = []string{"phondata", "phontab", "phonindex", "intonations", "en_dict", "lang/gmw/en"}

// espeakData holds the content of espeakFiles by name.
type espeakData map[string][]byte

func systemEspeak() []string {
	dirs, _ := filepath.Glob("/usr/lib/*/" + espeakFolder) // the pattern is well formed
	for _, parent := range []string{"/usr/share", "/usr/lib", "/usr/local/share", "/opt/homebrew/share"} {
		dirs = append(dirs, filepath.Join(parent, espeakFolder))
	}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		dirs = append(dirs, filepath.Join(programs, "eSpeak NG", espeakFolder))
	}
	return dirs
}

func espeakInstalled(dir string) bool {
	sum, err := os.ReadFile(filepath.Join(dir, sumFile))
	return err == nil && bytes.Equal(sum, readEspeak(dir).sum())
}

// installEspeak copies the data from beside the program or from the system, or else downloads it.
func installEspeak(f *fetch) error {
	for _, dir := range append([]string{filepath.Join(f.beside, espeakFolder)}, f.system...) {
		if found := readEspeak(dir); dir != f.dir && found.check() == nil {
			return found.write(f.dir)
		}
	}
	archive := filepath.Join(f.dir, "archive"+partSuffix)
	if err := f.download(f.github, espeakArchive, archive, espeakLimit); err != nil {
		return fmt.Errorf("%w; installing espeak-ng also provides it", err)
	}
	defer os.Remove(archive)
	found, err := unpackEspeak(archive)
	if err == nil {
		err = found.check()
	}
	if err != nil {
		return fmt.Errorf("the archive is damaged: %w", err)
	}
	return found.write(f.dir)
}

func readEspeak(dir string) espeakData {
	found := espeakData{}
	for _, name := range espeakFiles {
		found[name], _ = os.ReadFile(filepath.Join(dir, name)) // check notices a missing file
	}
	return found
}

// unpackEspeak takes only the known names from the archive, so no entry can choose where it goes.
func unpackEspeak(path string) (espeakData, error) {
	packed, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	found, stream := espeakData{}, io.LimitReader(bzip2.NewReader(packed), espeakUnpacked)
	for entries := tar.NewReader(stream); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, stream) // bzip2 verifies its checksums at the end
			return found, err
		} else if err != nil {
			return nil, err
		}
		if _, name, _ := strings.Cut(entry.Name, espeakFolder+"/"); slices.Contains(espeakFiles, name) {
			if found[name], err = io.ReadAll(entries); err != nil {
				return nil, err
			}
		}
	}
}

// check makes the tests that espeak-ng makes when it loads these files, as no checksum is published.
func (d espeakData) check() error {
	for _, name := range espeakFiles {
		if len(d[name]) < 8 {
			return fmt.Errorf("%s is missing", name)
		}
	}
	const phonemeFormat, dictionaryBuckets = 0x014801, 1024
	if binary.LittleEndian.Uint32(d["phondata"]) != phonemeFormat {
		return errors.New("phondata has an unknown format")
	}
	dict := d["en_dict"]
	if rules := binary.LittleEndian.Uint32(dict[4:]); binary.LittleEndian.Uint32(dict) != dictionaryBuckets || int64(rules) >= int64(len(dict)) {
		return errors.New("en_dict is not a whole dictionary")
	}
	return nil
}

func (d espeakData) sum() []byte {
	hash := sha256.New()
	for _, name := range espeakFiles {
		fmt.Fprintf(hash, "%d %s", len(d[name]), d[name])
	}
	return fmt.Appendf(nil, "%x\n", hash.Sum(nil))
}

func (d espeakData) write(dir string) error {
	for _, name := range espeakFiles {
		if err := data.WriteFile(filepath.Join(dir, name), d[name]); err != nil {
			return err
		}
	}
	return data.WriteFile(filepath.Join(dir, sumFile), d.sum())
}
