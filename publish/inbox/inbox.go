// Package inbox defines what edges leave for the back-office: sealed enquiries, and counts of readers.
//
// Edges of any age write these formats, so they only ever gain optional fields.
package inbox

import (
	"crypto/rand"
	"encoding/hex"
)

// An object's name is its prefix and a random part.
const (
	EnquiryPrefix = "enquiry-"
	CountsPrefix  = "counts-"
	// AsidePrefix goes in front of the name of an object that the back-office could not read.
	AsidePrefix = "unreadable/"
)

// NewName returns a name that says nothing of its object's time or sender.
func NewName(prefix string) string {
	var random [16]byte
	rand.Read(random[:])
	return prefix + hex.EncodeToString(random[:])
}
