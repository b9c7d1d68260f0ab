package main

import (
	"strings"

	"wireface/agents"
	"wireface/agents/demo"
	"wireface/agents/provider"
	"wireface/data"
	"wireface/room/intent"
)

// checkNames refuses a bad face or room name before anything is written, and returns the face's id.
func checkNames(face, room string) (string, error) {
	if _, err := data.RoomID(room); room != "" && err != nil {
		return "", err
	}
	id, err := data.FaceID(face)
	if err != nil {
		return "", err
	}
	return id, intent.Check(intent.Face{ID: id, Name: face}, nil)
}

func defaultAgent() string { return append(provider.Installed(), provider.All[0].Name)[0] }

// newProfile gives "codex" and "codex-2" the agent that they are named after.
func newProfile(name string) data.Profile {
	agent := strings.ToLower(name[:strings.IndexAny(name+"-", "-_0123456789")])
	if p, _ := provider.Lookup(agent); p.Title != "" {
		return data.NewProfile(p.Title+name[len(agent):], agent)
	}
	return data.NewProfile(strings.ToUpper(name[:1])+name[1:], defaultAgent())
}

// providers finds a kind of agent for a face: a real one, or the demo.
func providers(face string) func(name string) (agents.Provider, error) {
	return func(name string) (agents.Provider, error) {
		if name == demo.Name {
			return demo.Provider(face), nil
		}
		return provider.Lookup(name)
	}
}
