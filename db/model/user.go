package model

import "time"

// User is a member of staff.
type User struct {
	ID          int64
	Email, Name string
	Role        Role
	Language    Lang
	Disabled    bool
	// WritesMarkdown is set if they prefer it to the visual editor.
	WritesMarkdown bool
	// Muted lists the topics that they want no mail about.
	Muted []MailTopic
	// PasswordHash is empty until an invitation or a reset link is used.
	PasswordHash string
	TOTPSecret   string
	// PasskeyHandle is the user's id as authenticators know it.
	PasskeyHandle           []byte
	Passkeys, RecoveryCodes int
	// Joined is set once they have chosen a password, and stays set through a reset.
	Joined bool
	// LinkExpiresAt is when their invitation or reset link stops working. It is zero if they have none.
	LinkExpiresAt time.Time
}

// HasLink reports whether the user has an invitation or a reset link that still works.
func (u User) HasLink(now time.Time) bool { return u.LinkExpiresAt.After(now) }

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
