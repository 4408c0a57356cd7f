package model

import "time"

// User is a member of staff.
type User struct {
	ID          int64
	Email, Name string
	Role        Role
	Language    Lang
	Disabled    bool
	// PasswordHash is empty until an invitation or a reset link is used.
	PasswordHash string
	TOTPSecret   string
	// PasskeyHandle is the user's id as authenticators know it.
	PasskeyHandle           []byte
	Passkeys, RecoveryCodes int
}

// HasSecondFactor reports whether a password alone is not enough to sign in.
func (u User) HasSecondFactor() bool { return u.TOTPSecret != "" || u.Passkeys > 0 }

// Actor is the user, acting from an address.
func (u User) Actor(address string) Actor {
	return Actor{UserID: u.ID, Name: u.Email, Role: u.Role, Address: address}
}

// SignIn is one browser that a user has signed in from.
type SignIn struct {
	ID, UserID int64
	// Complete is false while a second factor is still owed.
	Complete                       bool
	CreatedAt, SeenAt, ConfirmedAt time.Time
	Address, Browser               string
}

// Passkey is a registered WebAuthn credential.
type Passkey struct {
	ID         int64
	Name       string
	Credential []byte
	CreatedAt  time.Time
}
