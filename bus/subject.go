package bus

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"wireface/bus/msg"
)

// ID names a client of the bus.
type ID string

// The clients of which a room has one, and the two groups: All is the faces and the users.
const (
	Room  ID = "room"
	Voice ID = "voice"
	All   ID = "all"
	Users ID = "users"
)

const (
	facePrefix = "face:"
	userPrefix = "user:"
)

// Face returns the ID of the face with this id.
func Face(id string) ID { return ID(facePrefix + id) }

// NewUser returns a fresh ID for a client that acts for the user: a command or the panel.
func NewUser() ID { return ID(userPrefix + rand.Text()) }

// Face returns the face's id if this client is a face.
func (id ID) Face() (string, bool) { return strings.CutPrefix(string(id), facePrefix) }

// IsUser reports whether this client acts for the user.
func (id ID) IsUser() bool { return strings.HasPrefix(string(id), userPrefix) }

func (id ID) inbox() string { return "inbox." + string(id) }

func subject(to, from ID, topic string) string {
	return "wf." + string(to) + "." + string(from) + "." + topic
}

// subscriptions match everything that is sent to this client or to a group that it is in.
func (id ID) subscriptions() []string {
	subjects := []string{subject(id, "*", "*")}
	if id != Room && id != Voice {
		subjects = append(subjects, subject(All, "*", "*"))
	}
	if id.IsUser() {
		subjects = append(subjects, subject(Users, "*", "*"))
	}
	return subjects
}

var topics = func() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, m := range msg.All() {
		t := reflect.TypeOf(m)
		types[t.Name()] = t
	}
	return types
}()

func encode(to, from ID, m any) (subj string, payload []byte, err error) {
	t := reflect.TypeOf(m)
	if t == nil || topics[t.Name()] != t {
		return "", nil, fmt.Errorf("bus: %T is not a message", m)
	}
	payload, err = json.Marshal(m)
	return subject(to, from, t.Name()), payload, err
}

func decode(subj string, payload []byte) (from ID, m any, err error) {
	parts := strings.Split(subj, ".")
	t, ok := topics[parts[len(parts)-1]]
	if !ok || len(parts) != 4 {
		return "", nil, fmt.Errorf("bus: unknown message %q: are all faces the same version?", subj)
	}
	v := reflect.New(t)
	if err := json.Unmarshal(payload, v.Interface()); err != nil {
		return "", nil, fmt.Errorf("bus: bad %s: %w", t.Name(), err)
	}
	return ID(parts[2]), v.Elem().Interface(), nil
}
