package main

import (
	"fmt"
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

func defaultAgent() string { return append(provider.Installed(), "claude")[0] }

// newProfile gives "codex" and "codex-2" the agent that they are named after.
func newProfile(name string) data.Profile {
	agent := strings.ToLower(name[:strings.IndexAny(name+"-", "-_0123456789")])
	if title := provider.Title(agent); title != "" {
		return data.NewProfile(title+name[len(agent):], agent)
	}
	return data.NewProfile(strings.ToUpper(name[:1])+name[1:], defaultAgent())
}

// loadFace returns a face's profile and the way to start its agent. The demo holds for one run.
func (a *app) loadFace(id, name string, scripted bool) (data.Profile, agents.Start, error) {
	profile, err := a.data.LoadProfile(id, newProfile(name))
	if err != nil {
		return profile, nil, err
	}
	if scripted || profile.Backend.Type == demo.Name {
		profile.Backend.Type = demo.Name
		return profile, demo.Start(id), nil
	}
	start, ok := provider.Lookup(profile.Backend.Type)
	if !ok {
		err = fmt.Errorf("%s: backend.type is %q: use one of %s", a.data.ProfilePath(id),
			profile.Backend.Type, strings.Join(provider.Names(), ", "))
	}
	return profile, start, err
}
