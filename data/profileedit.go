package data

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// Edit is a change to a profile's document.
type Edit func(*hujson.Value) error

// EditProfile changes a face's profile as it is on disk now, and leaves the rest as the user wrote it.
func (d Dir) EditProfile(face string, edits ...Edit) error {
	path := d.ProfilePath(face)
	doc, err := readDocument(path)
	for i := 0; err == nil && i < len(edits); i++ {
		err = edits[i](&doc)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return WriteFile(path, doc.Pack())
}

// Set gives a key such as "voice.listening" a value.
func Set(key string, value any) Edit {
	return func(doc *hujson.Value) error {
		if err := makeParent(doc, key); err != nil {
			return err
		}
		return patch(doc, map[string]any{"op": "add", "path": pointer(key), "value": value})
	}
}

// SwitchAgent changes backend.type. It puts the old agent's settings aside, and brings back the new one's.
func SwitchAgent(from, to string) Edit {
	return func(doc *hujson.Value) error {
		err := Set("backend.type", to)(doc)
		for _, key := range []string{"model", "options"} {
			err = errors.Join(err, move(doc, "backend."+key, "backend.others."+from+"."+key), move(doc, "backend.others."+to+"."+key, "backend."+key))
		}
		return err
	}
}

func move(doc *hujson.Value, from, to string) error {
	if doc.Find(pointer(from)) == nil {
		return nil
	}
	if err := makeParent(doc, to); err != nil {
		return err
	}
	return patch(doc, map[string]any{"op": "move", "from": pointer(from), "path": pointer(to)})
}

// makeParent sees to it that the object which is to hold a key exists.
func makeParent(doc *hujson.Value, key string) error {
	dot := strings.LastIndexByte(key, '.')
	if dot < 0 {
		return nil
	}
	if parent := doc.Find(pointer(key[:dot])); parent != nil && parent.Value.Kind() == '{' {
		return nil
	}
	return Set(key[:dot], struct{}{})(doc)
}

func pointer(key string) string { return "/" + strings.ReplaceAll(key, ".", "/") }

func patch(doc *hujson.Value, operation map[string]any) error {
	text, err := json.Marshal([]any{operation})
	if err != nil {
		return err
	}
	return doc.Patch(text)
}
