// Package msg defines every message that travels on a room's bus. It holds data only, and imports
// nothing else of Wireface, so that the pure rule packages can use the same values as the wire.
//
// A face is always known by its id: its --face name in lower case.
package msg

// Limits on what one message carries.
const (
	// MaxQuestion is the most bytes the user can send at once.
	MaxQuestion = 256 << 10
	// MaxReply is the most bytes of one reply that reach the room. A longer one keeps its start
	// and its end, with a mark between them.
	MaxReply = 1 << 20
	// MaxInput is the most bytes of tool input that a permission request can show.
	MaxInput = 1 << 20
)

// All returns a zero value of every message. A message's type name is its topic on the bus.
func All() []any {
	return []any{
		// A face tells the room.
		Hello{}, Status{}, Text{}, Activity{}, Done{}, Request{}, Resolved{}, Notice{}, Spend{},
		// The room tells a face.
		Welcome{}, Prompt{}, Release{}, Cancel{}, Settle{}, Answer{}, Remember{},
		// The voice service tells the room.
		VoiceStatus{}, Hearing{}, Heard{}, Spoken{},
		// The room tells the voice service.
		Cast{}, Prepare{}, Speak{}, Hush{}, Duck{},
		// The user asks the room.
		Say{}, Stop{}, Listen{}, Look{}, PanelLink{}, Configure{}, Delegate{},
		// The room tells the users, and everyone.
		Roster{}, Floor{},
	}
}
