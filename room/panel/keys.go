package panel

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"sync"
	"time"
)

const codeLife = 5 * time.Minute

// keys holds the token that opens the data routes, and the single-use codes that buy it.
type keys struct {
	token string

	mu sync.Mutex // guards codes
	// codes maps a code's hash to its expiry. Looking up a hash takes a time that says nothing of the code.
	codes map[[sha256.Size]byte]time.Time
}

// newKeys derives the token from the run's secret and the address. Every host of the run accepts it
// there, but a program that takes over the port cannot use it where the panel has moved to.
func newKeys(secret []byte, addr string) *keys {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(addr))
	return &keys{token: hex.EncodeToString(mac.Sum(nil)), codes: map[[sha256.Size]byte]time.Time{}}
}

func (k *keys) newCode() string {
	code, now := rand.Text(), time.Now()
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.codes, func(_ [sha256.Size]byte, expiry time.Time) bool { return now.After(expiry) })
	k.codes[sha256.Sum256([]byte(code))] = now.Add(codeLife)
	return code
}

// redeem uses a code up, and reports whether it was good.
func (k *keys) redeem(code string) bool {
	hash := sha256.Sum256([]byte(code))
	k.mu.Lock()
	defer k.mu.Unlock()
	expiry := k.codes[hash]
	delete(k.codes, hash)
	return time.Now().Before(expiry)
}

// accepts reports whether an Authorization header holds the token.
func (k *keys) accepts(authorization string) bool {
	return hmac.Equal([]byte(authorization), []byte("Bearer "+k.token))
}
