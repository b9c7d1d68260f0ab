package data

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ProfilePath returns the path of a face's profile.
func (d Dir) ProfilePath(face string) string { return filepath.Join(d.Face(face), "profile.json") }

// LoadProfile reads a face's profile over the given defaults. A face that has none gets those, saved.
func (d Dir) LoadProfile(face string, defaults Profile) (Profile, error) {
	path, p := d.ProfilePath(face), defaults
	doc, err := readDocument(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, WriteJSON(path, p)
	}
	if err == nil {
		err = decodeProfile(doc, &p)
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// readDocument parses JSON as people save it: with a byte-order mark, comments or trailing commas.
func readDocument(path string) (hujson.Value, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return hujson.Value{}, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return hujson.Value{}, err
	}
	if !utf8.Valid(text) {
		return hujson.Value{}, errors.New("the file is not UTF-8 text: save it as UTF-8")
	}
	if bytes.Contains(text[bytes.LastIndexByte(text, '\n')+1:], []byte("//")) {
		text = append(text, '\n') // a comment on the last line needs its line end
	}
	return hujson.Parse(text)
}

func decodeProfile(doc hujson.Value, p *Profile) error {
	doc.Standardize()
	text := doc.Pack()
	err := json.Unmarshal(text, p)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := 1 + bytes.Count(text[:min(int(wrong.Offset), len(text))], []byte("\n"))
		return fmt.Errorf("line %d: %s must be %s, not a JSON %s", line, cmp.Or(strings.Replace(wrong.Field, "AgentSettings.", "", 1), "the profile"), kinds[wrong.Type.Kind()], wrong.Value)
	}
	if err != nil {
		return err
	}
	return p.check()
}

var kinds = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.String: "text in quotes", reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
}
