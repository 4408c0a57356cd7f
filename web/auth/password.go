package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	// MinPasswordLength is in characters.
	MinPasswordLength = 12
	maxPasswordLength = 256

	// OWASP's first choice for argon2id is 19 MiB and two passes; this is above it.
	argonMemoryKiB = 32 << 10
	argonPasses    = 2
	// parallelHashes bounds the memory that a flood of sign-ins can take.
	parallelHashes = 2

	hashFormat = "$argon2id$v=19$m=%d,t=%d,p=1$%s"
)

// checkPassword refuses one that is short, or among the first that anyone would try.
func checkPassword(password, email string) error {
	length := len([]rune(norm.NFKC.String(password)))
	if length < MinPasswordLength || length > maxPasswordLength {
		return model.Say("Choose a password of %d to %d characters. A few unrelated words work well.", MinPasswordLength, maxPasswordLength)
	}
	folded := model.Fold(password)
	stem := strings.Trim(folded, "0123456789!@#$%^&*._- ")
	common := []string{
		"", "password", "passw0rd", "p@ssw0rd", "haslo", "admin", "administrator", "imprint", "qwerty", "welcome",
		"letmein", "iloveyou", "changeme", "zaq1@wsx", "zaq12wsx",
	}
	const runs = "abcdefghijklmnopqrstuvwxyz qwertyuiopasdfghjklzxcvbnm 1qaz2wsx3edc4rfv5tgb 1q2w3e4r5t6y7u8i9o0p"
	isCommon := slices.Contains(common, stem) || slices.Contains(common, shortestRepeat(stem))
	if isCommon || len(shortestRepeat(folded)) < 5 || strings.Contains(runs, stem) || folded == model.Fold(email) {
		return model.Say("That password is too easy to guess. A few unrelated words work well.")
	}
	return nil
}

// shortestRepeat returns "ab" for "ababab".
func shortestRepeat(text string) string {
	if text == "" {
		return ""
	}
	return text[:strings.Index((text + text)[1:], text)+1]
}

func (a *Accounts) derive(ctx context.Context, password string, salt []byte, memory, passes uint32) ([]byte, error) {
	select {
	case a.hashing <- struct{}{}:
		defer func() { <-a.hashing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// The same letters must match whichever way a keyboard composes them.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, passes, memory, 1, 32), nil
}

// hashPassword checks a new password and returns what to store.
func (a *Accounts) hashPassword(ctx context.Context, password, email string) (string, error) {
	if err := checkPassword(password, email); err != nil {
		return "", err
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	key, err := a.derive(ctx, password, salt, argonMemoryKiB, argonPasses)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, argonMemoryKiB, argonPasses, encode(salt)+"$"+encode(key)), err
}

// matches does the same work when there is no hash, so that timing tells nothing about which accounts exist.
func (a *Accounts) matches(ctx context.Context, hash, password string) (bool, error) {
	var memory, passes uint32
	var encoded string
	if _, err := fmt.Sscanf(hash, hashFormat, &memory, &passes, &encoded); err != nil {
		memory, passes = argonMemoryKiB, argonPasses
	}
	encodedSalt, encodedKey, _ := strings.Cut(encoded, "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encodedSalt)
	want, _ := base64.RawStdEncoding.DecodeString(encodedKey)
	key, err := a.derive(ctx, password, salt, memory, passes)
	return err == nil && subtle.ConstantTimeCompare(key, want) == 1, err
}

// ChangePassword sets a user's own password, ends all their sign-ins, and returns the token of a new one.
func (a *Accounts) ChangePassword(
	ctx context.Context, user model.User, client Client, current, next string,
) (string, error) {
	if err := a.verifyOwnPassword(ctx, user, client, current); err != nil {
		return "", err
	}
	hash, err := a.hashPassword(ctx, next, user.Email)
	if err != nil {
		return "", err
	}
	if err := a.store.SetPassword(ctx, user, hash, client.Address); err != nil {
		return "", err
	}
	user.PasswordHash = hash
	return a.Start(ctx, user, client, true)
}

// Confirm takes a signed-in user's password again, before a sensitive change.
func (a *Accounts) Confirm(ctx context.Context, visitor Visitor, client Client, password string) error {
	if err := a.verifyOwnPassword(ctx, visitor.User, client, password); err != nil {
		return err
	}
	return a.store.TouchSignIn(ctx, visitor.SignIn.ID, true)
}

func (a *Accounts) verifyOwnPassword(ctx context.Context, user model.User, client Client, password string) error {
	return a.attempt(ctx, user.Actor(client.Address), model.Say("That is not your current password. Try again."),
		[]limit{accountLimit("confirm", user)},
		func() (bool, error) { return a.matches(ctx, user.PasswordHash, password) })
}
