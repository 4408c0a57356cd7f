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

// encoded returns the best form that the client accepts. Each is made once per blob.
func (c *cache) encoded(b *blob, acceptEncoding string) *form {
	br, gz := find(acceptEncoding, "br", "*").quality, find(acceptEncoding, "gzip", "*").quality
	if len(b.plain.body) < minCompressBytes || br == 0 && gz == 0 {
		return &b.plain
	}
	lazy, encoding := &b.gzip, "gzip"
	if br >= gz {
		lazy, encoding = &b.brotli, "br"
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
