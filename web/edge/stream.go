package edge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// clientStall is how long a client may take nothing of a streamed body.
const clientStall = 2 * time.Minute

// verdict is what reading a large blob through found. It holds until the object is written again.
type verdict struct {
	stamp string
	sound bool
}

// openLarge also reports whether the object is known to be sound, and refuses one known not to be.
func (c *cache) openLarge(
	ctx context.Context, b *blob, offset int64,
) (stream bucket.Stream, done func(), sound bool, err error) {
	stream, done, err = c.open(ctx, b.hash, offset)
	if err != nil {
		return stream, nil, false, err
	}
	known := b.verdict.Load()
	switch {
	case stream.Size != b.length:
		c.forget(b)
		err = fmt.Errorf("%s has changed its size", stream.Key)
	case known == nil || known.stamp != stream.Stamp:
		return stream, done, false, nil
	case known.sound:
		return stream, done, true, nil
	default:
		err = damaged(b.hash)
	}
	done()
	return stream, nil, false, err
}

// copyChecked copies a whole blob, and remembers whether it was sound.
func (b *blob) copyChecked(to io.Writer, stream bucket.Stream) error {
	_, err := io.Copy(to, release.Checked(stream, stream.Size, b.hash))
	if err == nil || errors.Is(err, release.ErrMismatch) {
		b.verdict.Store(&verdict{stream.Stamp, err == nil})
	}
	if errors.Is(err, release.ErrMismatch) {
		return damaged(b.hash)
	}
	return err
}

func (e *Edge) streamWhole(a answer, b *blob) error {
	stream, done, _, err := e.blobs.openLarge(a.r.Context(), b, 0)
	if err != nil {
		return err
	}
	defer done()
	encoding := a.encoding(b.length)
	a.writeHeader(a.describe(b.length, encoding))
	if encoding == "" {
		e.abortOn(a, b.copyChecked(Patient(a.w), stream))
		return nil
	}
	packer, _ := gzip.NewWriterLevel(Patient(a.w), gzip.BestSpeed) // That level exists.
	e.abortOn(a, b.copyChecked(packer, stream))
	e.abortOn(a, packer.Close())
	return nil
}

// streamPart first has the blob read through, once, because a part cannot be checked by itself.
func (e *Edge) streamPart(a answer, b *blob, part span) error {
	ctx := a.r.Context()
	stream, done, sound, err := e.blobs.openLarge(ctx, b, part.start)
	if err == nil && !sound {
		done()
		_, err = share(ctx, &e.blobs.loads, "verify "+string(b.hash), e.blobs.verifier(b))
		if err == nil {
			stream, done, _, err = e.blobs.openLarge(ctx, b, part.start)
		}
	}
	if err != nil {
		return err
	}
	defer done()
	a.writePartHeader(b, part)
	_, err = io.CopyN(Patient(a.w), stream, part.length)
	e.abortOn(a, err)
	return nil
}

func (c *cache) verifier(b *blob) func(context.Context) (struct{}, error) {
	return func(ctx context.Context) (struct{}, error) {
		stream, done, _, err := c.openLarge(ctx, b, 0)
		if err != nil {
			return struct{}{}, err
		}
		defer done()
		return struct{}{}, b.copyChecked(io.Discard, stream)
	}
}

// abortOn breaks the connection, which is the only way left to tell a client that its body is not whole.
func (e *Edge) abortOn(a answer, err error) {
	if err == nil {
		return
	}
	if a.r.Context().Err() == nil {
		e.options.Log.Error("cannot stream a blob", "path", a.r.URL.Path, "error", err)
	}
	panic(http.ErrAbortHandler)
}

// Patient replaces the server's time limit on a whole response with one on each piece.
func Patient(w http.ResponseWriter) io.Writer { return patientWriter{w} }

type patientWriter struct{ http.ResponseWriter }

func (w patientWriter) Write(p []byte) (int, error) {
	// Not every writer has one.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(clientStall))
	return w.ResponseWriter.Write(p)
}
