// Package catalog lists the models that each agent can be given, from models.dev.
package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"wireface/data"
)

const (
	maxAge    = 24 * time.Hour
	maxSize   = 64 << 20
	fetchTime = 20 * time.Second
)

// Model is one choice for backend.model.
type Model struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Catalog is the part of models.dev's api.json that matters here, by provider and then by model id.
type Catalog map[string]struct {
	Models map[string]struct {
		Name     string `json:"name"`
		Released string `json:"release_date,omitempty"`
		Tools    bool   `json:"tool_call"`
		Status   string `json:"status,omitempty"`
	} `json:"models"`
}

// vendors names the one provider whose models an agent takes by their bare ids.
var vendors = map[string]string{"claude": "anthropic", "codex": "openai", "copilot": "github-copilot"}

// anyVendor lists the agents that take any provider's model, as "provider/model".
var anyVendor = []string{"opencode", "pi", "omp"}

var claudeAliases = []Model{{"opus", "The latest Opus"}, {"sonnet", "The latest Sonnet"}, {"haiku", "The latest Haiku"}}

// For lists an agent's models: Claude's aliases, the default, those that the agent itself offers, and
// then the catalog's current ones that can call tools, newest first. A nil Catalog adds none.
func (c Catalog) For(agent string, own []string) []Model {
	var models []Model
	if agent == "claude" {
		models = append(models, claudeAliases...)
	}
	models = append(models, Model{"default", "The agent's own choice"})

	type entry struct {
		Model
		prefix, released string
	}
	var listed []entry
	names := map[string]string{}
	for vendor, provider := range c {
		prefix := ""
		if slices.Contains(anyVendor, agent) {
			prefix = vendor + "/"
		} else if vendor != vendors[agent] {
			continue
		}
		for id, m := range provider.Models {
			if names[prefix+id] = m.Name; m.Tools && m.Status != "deprecated" {
				listed = append(listed, entry{Model{prefix + id, m.Name}, prefix, m.Released})
			}
		}
	}
	slices.SortFunc(listed, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.prefix, b.prefix), cmp.Compare(b.released, a.released), cmp.Compare(a.ID, b.ID))
	})
	for _, id := range own {
		models = append(models, Model{id, names[id]})
	}
	for _, e := range listed {
		models = append(models, e.Model)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(models, func(m Model) bool {
		defer func() { seen[m.ID] = true }()
		return seen[m.ID]
	})
}

// Load returns the catalog that is cached in dir, and downloads it first if that is over a day old or
// refresh is set. If the download fails it returns the error with whatever the cache holds.
// WIREFACE_MODELS_DEV names a mirror.
func Load(ctx context.Context, dir string, refresh bool) (Catalog, error) {
	path := filepath.Join(dir, "models.json")
	var cached Catalog
	if data.ReadJSON(path, &cached) != nil {
		cached = nil // a damaged cache is no cache
	}
	if info, err := os.Stat(path); err == nil && cached != nil && !refresh && time.Since(info.ModTime()).Abs() < maxAge {
		return cached, nil
	}
	url := cmp.Or(os.Getenv("WIREFACE_MODELS_DEV"), "https://models.dev") + "/api.json"
	fresh, err := download(ctx, url)
	if err != nil {
		return cached, fmt.Errorf("cannot download the model lists: %w", err)
	}
	return fresh, data.WriteJSON(path, fresh)
}

func download(ctx context.Context, url string) (Catalog, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(url + " answered " + response.Status)
	}
	var c Catalog
	if err := json.NewDecoder(io.LimitReader(response.Body, maxSize)).Decode(&c); err != nil {
		return nil, fmt.Errorf("%s is not a list of models: %w", url, err)
	}
	for _, provider := range c {
		if len(provider.Models) > 0 {
			return c, nil
		}
	}
	return nil, errors.New(url + " lists no models")
}
