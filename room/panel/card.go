package panel

import (
	"github.com/tidwall/gjson"

	"wireface/bus/msg"
)

// card is a permission request as the page shows it.
type card struct {
	msg.Request
	Input []field `json:"input"`
}

// field is one member of a tool's input: a string as it is, and any other value as its JSON.
type field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func cards(requests []msg.Request) []card {
	all := make([]card, len(requests))
	for i, r := range requests {
		all[i] = card{Request: r, Input: fields(gjson.ParseBytes(r.Input))}
	}
	return all
}

// fields takes an input apart here, because a browser's parser would round long numbers and drop repeated names.
func fields(input gjson.Result) []field {
	all := []field{}
	if input.Type == gjson.Null {
		return all
	}
	if !input.IsObject() {
		return append(all, field{Name: "input", Value: input.Raw})
	}
	for name, value := range input.ForEach {
		f := field{Name: name.Str, Value: value.Raw}
		if value.Type == gjson.String {
			f.Value = value.Str
		}
		all = append(all, f)
	}
	return all
}
