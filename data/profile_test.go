package data_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"wireface/data"
)

const clean = `{
  "name": "Zoë",
  "backend": {"type": "codex", "model": null, "options": {"cli_args": ["-c", "a=b"]}},
  "room": {"name": "Team.1", "aliases": ["Zoey", "So we"], "lead": "first"},
  "mine": {"keep": 12345678901234567890}
}`

func withProfile(t *testing.T, text string) data.Dir {
	t.Helper()
	d := data.Dir(t.TempDir())
	require.NoError(t, data.WriteFile(d.ProfilePath("zoe"), []byte(text)))
	return d
}

func load(d data.Dir) (data.Profile, error) {
	return d.LoadProfile("zoe", data.NewProfile("Zoe", "claude"))
}

func stored(t *testing.T, d data.Dir) string {
	t.Helper()
	text, err := os.ReadFile(d.ProfilePath("zoe"))
	require.NoError(t, err)
	return string(text)
}

func TestANewFaceGetsItsDefaultsSaved(t *testing.T) {
	d := data.Dir(t.TempDir())
	first, err := load(d)
	require.NoError(t, err)
	require.True(t, first.Voice.On && first.Backend.AutoStart && !first.Voice.Listening)
	again, err := d.LoadProfile("zoe", data.NewProfile("Other", "codex"))
	require.NoError(t, err)
	require.Equal(t, first, again)
}

func TestAProfileLoadsTheSameHoweverItWasSaved(t *testing.T) {
	want := data.NewProfile("Zoë", "codex")
	want.Backend.Options.CLIArgs = []string{"-c", "a=b"}
	want.Room.Name, want.Room.Aliases, want.Room.Lead = "Team.1", data.Aliases{"Zoey", "So we"}, "first"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for form, text := range map[string]string{
		"clean":            clean,
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"comments":         "// mine\n" + strings.Replace(clean, "null", "null /* default */", 1) + " // the end",
		"trailing comma":   strings.Replace(clean, "890}", "890,},", 1),
		"aliases as typed": strings.Replace(clean, `["Zoey", "So we"]`, `"Zoey, So we,"`, 1),
	} {
		got, err := load(withProfile(t, text))
		require.NoError(t, err, form)
		require.Equal(t, want, got, form)
	}
}

func TestAMistakeIsNamedAndNeverOverwritten(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n\"backend\": {\"cwd\": \"C:\\work\"}}":         "line 2",
		"{\n\n\"voice\": {\"on\": \"no\"}}":                "line 3: voice.on must be true or false",
		`{"backend": {"options": {"cli_args": "--fast"}}}`: "cli_args must be a list",
		`[]`:                                 "the profile must be an object",
		``:                                   "line 1",
		"{\"name\": \"Zo\xeb\"}":             "UTF-8",
		`{"name": "a]: [User"}`:              "name cannot be",
		`{"room": {"name": "a b"}}`:          "room.name",
		`{"room": {"aliases": [1]}}`:         "room.aliases must be a list of names",
		`{"room": {"aliases": ["a\u001b"]}}`: "room.aliases cannot hold",
		`{"room": {"aliases": "a,b,c,d,e,f,g,h,i,j,k"}}`: "at most 10",
	} {
		d := withProfile(t, text)
		_, err := load(d)
		require.ErrorContains(t, err, cause, text)
		require.ErrorContains(t, err, "profile.json")
		require.Equal(t, text, stored(t, d))
	}
}

func TestRememberingKeepsTheRestOfTheFile(t *testing.T) {
	for _, text := range []string{"// mine\n" + clean, `{"voice": {"on": true}, "mine": 1}`, `{"voice": null, "mine": 1}`} {
		d := withProfile(t, text)
		for _, on := range []bool{true, false} {
			require.NoError(t, d.EditProfile("zoe", data.Set("voice.listening", on)))
			p, err := load(d)
			require.NoError(t, err)
			require.Equal(t, on, p.Voice.Listening)
			require.Contains(t, stored(t, d), `"mine"`)
		}
	}
	d := withProfile(t, "// mine\n"+clean)
	require.NoError(t, d.EditProfile("zoe", data.Set("voice.listening", true)))
	require.Contains(t, stored(t, d), "// mine\n"+strings.TrimSuffix(clean, "\n}"))

	broken := withProfile(t, "{ half")
	require.Error(t, broken.EditProfile("zoe", data.Set("voice.listening", true)))
	require.Equal(t, "{ half", stored(t, broken))
}

func TestTheWorkingFolder(t *testing.T) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := data.Dir(filepath.Join(home, "data"))
	folder := func(cwd string) (string, error) {
		var p data.Profile
		p.Backend.Cwd = cwd
		return d.Folder(p)
	}
	for _, c := range [][2]string{{"", d.Sandbox()}, {"~", home}, {"~/data/", string(d)}, {home, home}} {
		got, err := folder(c[0])
		require.NoError(t, err)
		require.Equal(t, c[1], got)
	}
	for _, cwd := range []string{".", filepath.Join(home, "missing")} {
		_, err := folder(cwd)
		require.ErrorContains(t, err, "backend.cwd")
	}
}

func TestSwitchingPutsAnAgentsSettingsAsideAndBringsThemBack(t *testing.T) {
	d := withProfile(t, `{"backend": {"type": "codex", "model": "big", "options": {"cli_path": "/c", "mine": 1}, "cwd": "/w"}}`)
	before, err := load(d)
	require.NoError(t, err)
	require.NoError(t, d.EditProfile("zoe", data.SwitchAgent("codex", "claude")))
	between, err := load(d)
	require.NoError(t, err)
	require.Equal(t, "claude", between.Backend.Type)
	require.Zero(t, between.Backend.AgentSettings)
	require.Equal(t, before.Backend.AgentSettings, between.Backend.Others["codex"])

	require.NoError(t, d.EditProfile("zoe", data.Set("backend.model", "opus"), data.SwitchAgent("claude", "codex")))
	after, err := load(d)
	require.NoError(t, err)
	require.Equal(t, before.Backend.AgentSettings, after.Backend.AgentSettings)
	require.Equal(t, "opus", after.Backend.Others["claude"].Model)
	require.Equal(t, 1, strings.Count(stored(t, d), `"mine"`))
}
