package release

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
)

// ErrMismatch means that a blob's bytes are not those that its name stands for.
var ErrMismatch = errors.New("does not match its hash")

// Checked reads a blob of a known size, and gives its last bytes only if all of it matches its hash.
// So whoever it is streamed to never has a damaged blob whole.
func Checked(blob io.Reader, size int64, want Hash) io.Reader {
	return &checked{blob: blob, left: size, sum: sha256.New(), want: want}
}

type checked struct {
	blob io.Reader
	left int64
	sum  hash.Hash
	want Hash
}

func (c *checked) Read(p []byte) (int, error) {
	n, err := c.blob.Read(p)
	c.sum.Write(p[:n])
	c.left -= int64(n)
	if (c.left <= 0 || errors.Is(err, io.EOF)) && Hash(hex.EncodeToString(c.sum.Sum(nil))) != c.want {
		return 0, ErrMismatch
	}
	return n, err
}
