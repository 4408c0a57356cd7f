// Package release defines what a bucket holds: blobs, manifests and the pointer.
//
// Edges of any age read these formats, so format 1 only ever gains optional fields.
package release

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Format is the version of the manifest and the pointer.
const Format = 1

// Where each kind of object lives in a bucket.
const (
	PointerKey     = "live.json"
	BlobPrefix     = "blobs/"
	ManifestPrefix = "releases/"
)

// IDHeader names the release that a response came from.
const IDHeader = "Imprint-Release"

// Paths that an edge answers itself, whatever the manifest says.
const (
	HealthPath = "/healthz"
	ReadyPath  = "/readyz"
)

// Hash is a SHA-256 sum in lower-case hexadecimal.
type Hash string

// Sum hashes data.
func Sum(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// Valid reports whether h is a hash, and so safe to use in a key.
func (h Hash) Valid() bool {
	return len(h) == 2*sha256.Size && strings.Trim(string(h), "0123456789abcdef") == ""
}

// Short is enough of the hash for a person to tell releases apart.
func (h Hash) Short() string { return string(h[:min(len(h), 12)]) }

// BlobKey is where the blob with this hash is stored.
func BlobKey(h Hash) string { return BlobPrefix + string(h) }

// ManifestKey is where the manifest with this hash is stored.
func ManifestKey(h Hash) string { return ManifestPrefix + string(h) + ".jsonl" }
