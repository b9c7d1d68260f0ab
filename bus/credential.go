package bus

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"regexp"

	"github.com/nats-io/nats-server/v2/server"
)

// Key derives a secret for one purpose from the room's own. It is the same for every host of one
// run of the room, and only the owner of the room's folder can compute it.
func Key(dir, purpose string) ([]byte, error) {
	secret, err := os.ReadFile(RunFile(dir, secretFile))
	if err != nil {
		return nil, err
	}
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(purpose))
	return mac.Sum(nil), nil
}

func password(dir string, id ID) (string, error) {
	key, err := Key(dir, "client "+string(id))
	return hex.EncodeToString(key), err
}

var clientID = regexp.MustCompile(`^(room|voice|(face|user):[\w-]+)$`)

// doorman admits the clients of one room.
type doorman struct {
	dir string
	// open is closed once the room listens. Others wait for that, so that no first message is lost.
	open chan struct{}
}

// Check implements server.Authentication.
func (d doorman) Check(c server.ClientAuthentication) bool {
	id := ID(c.GetOpts().Username)
	want, err := password(d.dir, id)
	if err != nil || !clientID.MatchString(string(id)) || !hmac.Equal([]byte(want), []byte(c.GetOpts().Password)) {
		return false
	}
	if id != Room {
		<-d.open
	}
	c.RegisterUser(&server.User{Username: string(id), Permissions: permissions(id)})
	return true
}

// permissions lets a client write to the room under its own name, answer what it is asked, and read
// what is meant for it. Users also read the transcript. The room itself has no limits.
func permissions(id ID) *server.Permissions {
	if id == Room {
		return nil
	}
	publish := []string{subject(Room, id, "*")}
	if id.IsUser() {
		publish = append(publish, transcriptReading...)
	}
	return &server.Permissions{
		Publish:   &server.SubjectPermission{Allow: publish},
		Subscribe: &server.SubjectPermission{Allow: append(id.subscriptions(), id.inbox()+".>")},
		Response:  &server.ResponsePermission{MaxMsgs: 1, Expires: server.DEFAULT_ALLOW_RESPONSE_EXPIRATION},
	}
}
