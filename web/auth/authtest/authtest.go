// Package authtest makes accounts that are quick to sign in to.
package authtest

import (
	"encoding/base64"
	"fmt"

	"golang.org/x/crypto/argon2"
)

// Hash is a password as it is stored, at argon2's least cost, which the hash names.
func Hash(password string) string {
	salt, encode := []byte("a salt for tests"), base64.RawStdEncoding.EncodeToString
	key := argon2.IDKey([]byte(password), salt, 1, 8, 1, 32)
	return fmt.Sprintf("$argon2id$v=19$m=8,t=1,p=1$%s$%s", encode(salt), encode(key))
}
