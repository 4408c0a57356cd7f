package edge

import (
	"bytes"
	"compress/gzip"
	"io"
	"strconv"
	"sync"

	"github.com/andybalholm/brotli"
)

// Below this size compression saves less than its headers cost.
const minCompressBytes = 256

// form is a blob in one content encoding, with its header values ready.
type form struct {
	body                   []byte
	etag, length, encoding []string
}

type lazyForm struct {
	once sync.Once
	form form
}

func newForm(body []byte, etag, encoding string) form {
	f := form{body: body, etag: []string{etag}, length: []string{strconv.Itoa(len(body))}}
	if encoding != "" {
		f.encoding = []string{encoding}
	}
	return f
}

// chooseEncoding returns the best that the client accepts for a blob of this length, or "".
func chooseEncoding(acceptEncoding string, length int64) string {
	br, gz := find(acceptEncoding, "br", "*").quality, find(acceptEncoding, "gzip", "*").quality
	switch {
	case length < minCompressBytes:
		return ""
	// A large blob is compressed for each client, where Brotli would cost too much.
	case br > 0 && br >= gz && length <= largeBytes:
		return "br"
	case gz > 0:
		return "gzip"
	}
	return ""
}

// encoded returns a blob in an encoding. Each is made once.
func (c *cache) encoded(b *blob, encoding string) *form {
	lazy := &b.gzip
	switch encoding {
	case "":
		return &b.plain
	case "br":
		lazy = &b.brotli
	}
	lazy.once.Do(func() {
		// The tag is weak because the encodings of one blob share it.
		lazy.form = newForm(compress(b.plain.body, encoding), "W/"+b.plain.etag[0], encoding)
		c.grow(b, len(lazy.form.body))
	})
	return &lazy.form
}

func compress(body []byte, encoding string) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	if encoding == "br" {
		// A client is waiting, and a small window keeps the encoder's own memory small.
		w = brotli.NewWriterOptions(&out, brotli.WriterOptions{Quality: 5, LGWin: 18})
	} else {
		w = gzip.NewWriter(&out)
	}
	_, _ = w.Write(body) // Writing to memory cannot fail.
	_ = w.Close()
	return bytes.Clone(out.Bytes())
}
