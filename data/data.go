// Package data owns the user's data folder: where things are, what faces and rooms may be called,
// and how profiles and state are read and written.
package data

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Dir is the absolute path of a data folder.
type Dir string

// Locate returns the data folder: the one given, else WIREFACE_DATA, else the user's own.
// It creates nothing.
func Locate(given string) (Dir, error) {
	if path := cmp.Or(given, os.Getenv("WIREFACE_DATA")); path != "" {
		abs, err := filepath.Abs(path)
		return Dir(abs), err
	}
	if local := os.Getenv("LOCALAPPDATA"); runtime.GOOS == "windows" && local != "" {
		return Dir(filepath.Join(local, "Wireface", "data")), nil
	}
	base := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("no data folder (%w): name one with --data", err)
		}
		base = filepath.Join(home, ".local", "share")
	}
	return Dir(filepath.Join(base, "wireface", "data")), nil
}

// Models returns the folder of the speech models, which all data folders share.
func Models() (string, error) {
	if path := os.Getenv("WIREFACE_MODELS"); path != "" {
		return filepath.Abs(path)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the speech models (%w): name one with WIREFACE_MODELS", err)
	}
	return filepath.Join(cache, "wireface", "models"), nil
}

// Face returns the folder of the face with this id.
func (d Dir) Face(id string) string { return filepath.Join(string(d), "faces", id) }

// Sandbox returns the default working folder.
func (d Dir) Sandbox() string { return filepath.Join(string(d), "sandbox") }

// Cache returns the folder of what can be downloaded again.
func (d Dir) Cache() string { return filepath.Join(string(d), "cache") }

// Log returns the log file of the face with this id.
func (d Dir) Log(id string) string { return filepath.Join(string(d), "logs", id+".log") }

// roomPrefix keeps a room named CON from being a device on Windows, and the escaped dots keep ".."
// and "a." from meaning another folder.
const roomPrefix = "room-"

// Room returns the folder of the room with this id.
func (d Dir) Room(id string) string {
	return filepath.Join(string(d), "rooms", roomPrefix+strings.ReplaceAll(id, ".", "%2e"))
}

// Rooms lists the ids of the rooms that have ever run here.
func (d Dir) Rooms() []string {
	entries, _ := os.ReadDir(filepath.Join(string(d), "rooms")) // no folder, no rooms
	var ids []string
	for _, e := range entries {
		if name, ok := strings.CutPrefix(e.Name(), roomPrefix); ok && e.IsDir() {
			ids = append(ids, strings.ReplaceAll(name, "%2e", "."))
		}
	}
	return ids
}
