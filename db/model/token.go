package model

import "time"

// Token lets an assistant or a script write drafts in its owner's name. Only the hash of its secret is stored.
type Token struct {
	ID, UserID int64
	// Owner is the user's address.
	Owner, Name string
	// ExpiresAt is zero if it never does, and UsedAt until its first use.
	CreatedAt, ExpiresAt, UsedAt time.Time
	UsedFrom                     string
}

// Expired reports whether its time has passed.
func (t Token) Expired(now time.Time) bool { return !t.ExpiresAt.IsZero() && !t.ExpiresAt.After(now) }

// MaxTokens is how many one user may have.
const MaxTokens = 50

// Through is the user, acting through a token or `imprint mcp`: an editor at most, whose every write is held.
func (u User) Through(via, address string) Actor {
	return Actor{UserID: u.ID, Name: u.Email, Role: Editor, Address: address, Via: via}
}

// MayVouch refuses a token whatever says that a person has looked: marking ready, approving and sharing.
func (a Actor) MayVouch() error {
	if a.Via != "" {
		return Forbidden{Say("Only a person can do this, in the back-office.")}
	}
	return nil
}

// ReadName tidies a short name that must be given, such as a token's. ifEmpty says what to type.
func ReadName(typed string, ifEmpty Message) (string, error) {
	const longest = 100
	name := OneLine(clean(typed))
	if name == "" {
		return "", ifEmpty
	}
	if fix := checkRunes(name, longest); !fix.IsZero() {
		return "", fix
	}
	return name, nil
}
