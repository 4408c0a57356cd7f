// Package auth decides who someone is: passwords, one-time links, sign-ins and second factors.
package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/go-webauthn/webauthn/webauthn"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/web/shelf"
)

// How long things last.
const (
	IdleLimit     = time.Hour
	AbsoluteLimit = 12 * time.Hour
	// ConfirmLimit is how long a typed password covers sensitive changes.
	ConfirmLimit = 10 * time.Minute
	// SecondFactorLimit is how long after the password the second factor may come.
	SecondFactorLimit = 5 * time.Minute

	SetupLinkLifetime  = 24 * time.Hour
	InvitationLifetime = 72 * time.Hour
	ResetLinkLifetime  = 24 * time.Hour
)

// Accounts is safe for concurrent use.
type Accounts struct {
	store *db.Store
	// adminURL is the back-office's origin: links start with it, and passkeys are bound to it.
	adminURL   string
	hashing    chan struct{}
	throttle   *throttle
	ceremonies *shelf.Shelf[webauthn.SessionData]
}

// New returns the accounts of a store.
func New(store *db.Store, adminURL string) *Accounts {
	return &Accounts{
		store:      store,
		adminURL:   adminURL,
		hashing:    make(chan struct{}, parallelHashes),
		throttle:   newThrottle(store.Now),
		ceremonies: shelf.New[webauthn.SessionData](1000, SecondFactorLimit, store.Now),
	}
}

// newToken returns a secret of 130 bits, and the hash that is stored in its place.
func newToken() (token, hash string) {
	token = rand.Text()
	return token, hashToken(token)
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
