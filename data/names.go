package data

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	faceName   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,39}$`)
	roomName   = regexp.MustCompile(`^[A-Za-z0-9._-]{1,40}$`)
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// FaceID checks a face's name and returns its id, which ignores case.
func FaceID(name string) (string, error) {
	if !faceName.MatchString(name) {
		return "", fmt.Errorf("%.60q cannot be a face's name: start with a letter, then use letters, digits, _ and -, up to 40 in all", name)
	}
	if deviceName.MatchString(name) {
		return "", fmt.Errorf("%q cannot be a face's name: Windows keeps it for a device", name)
	}
	return strings.ToLower(name), nil
}

// RoomID checks a room's name and returns its id, which ignores case.
func RoomID(name string) (string, error) {
	if !roomName.MatchString(name) {
		return "", fmt.Errorf("%.60q cannot be a room's name: use letters, digits, ., _ and -, up to 40 in all", name)
	}
	return strings.ToLower(name), nil
}

// PrivateRoom returns the id of the room in which a face works alone. No room's name can spell it.
func PrivateRoom(face string) string { return "@" + face }
