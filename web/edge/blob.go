package edge

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

var acceptBytes = []string{"bytes"}

// answer is a response with a blob, on its way to a client.
type answer struct {
	w      http.ResponseWriter
	r      *http.Request
	live   *table
	status int
	release.Response
}

// sendBlob returns an error only while it has written nothing.
func (e *Edge) sendBlob(a answer) error {
	if a.status == http.StatusOK && matchesETag(joined(a.r, "If-None-Match"), a.Blob) {
		a.sendNotModified()
		return nil
	}
	if a.r.Method == http.MethodHead {
		return e.sendHead(a)
	}
	b, err := e.blobs.get(a.r.Context(), a.Blob)
	if err != nil {
		return err
	}
	part, isPart := wantedSpan(a.r, a.Blob, b.length)
	switch {
	case isPart && a.status == http.StatusOK:
		return e.sendPart(a, b, part)
	case b.large():
		return e.streamWhole(a, b)
	}
	form := e.blobs.encoded(b, a.encoding(b.length))
	a.writeHeader(form)
	_, _ = a.w.Write(form.body) // A client that left is not our fault.
	return nil
}

func (a answer) encoding(length int64) string {
	accepted := joined(a.r, "Accept-Encoding")
	if accepted == "" || !compressible(a.live.manifest.HeaderSets[a.HeaderSet]["Content-Type"]) {
		return ""
	}
	return chooseEncoding(accepted, length)
}

// describe is a form without its body. Only the plain one has a length that is known in advance.
func (a answer) describe(length int64, encoding string) *form {
	etag := `"` + string(a.Blob) + `"`
	if encoding == "" {
		return &form{etag: []string{etag}, length: []string{strconv.FormatInt(length, 10)}}
	}
	return &form{etag: []string{"W/" + etag}, encoding: []string{encoding}}
}

func (a answer) writeHeader(f *form) {
	h := a.w.Header()
	a.live.setHeaders(h, a.Response)
	if a.status < http.StatusMultipleChoices {
		h["Etag"], h["Accept-Ranges"] = f.etag, acceptBytes
	}
	if f.encoding != nil {
		h["Content-Encoding"] = f.encoding
	}
	if f.length != nil {
		h["Content-Length"] = f.length
	}
	a.w.WriteHeader(a.status)
}

// sendNotModified needs no bucket. The tag is weak if the client's own copy is a compressed one.
func (a answer) sendNotModified() {
	etag := `"` + string(a.Blob) + `"`
	if a.encoding(minCompressBytes) != "" && strings.Contains(joined(a.r, "If-None-Match"), "W/"+etag) {
		etag = "W/" + etag
	}
	a.live.setHeaders(a.w.Header(), a.Response)
	a.w.Header().Set("Etag", etag)
	a.w.WriteHeader(http.StatusNotModified)
}

func (e *Edge) sendHead(a answer) error {
	if b := e.blobs.find(a.Blob); b != nil && !b.large() {
		a.writeHeader(e.blobs.encoded(b, a.encoding(b.length)))
		return nil
	}
	length, err := e.blobs.length(a.r.Context(), a.Blob)
	if err == nil {
		a.writeHeader(a.describe(length, a.encoding(length)))
	}
	return err
}

func (e *Edge) sendPart(a answer, b *blob, part span) error {
	switch {
	case part.length == 0:
		h := a.w.Header()
		a.live.setHeaders(h, a.Response)
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Range", part.contentRange(b.length))
		h.Set("Content-Length", "0")
		a.w.WriteHeader(http.StatusRequestedRangeNotSatisfiable)
	case b.large():
		return e.streamPart(a, b, part)
	default:
		a.writePartHeader(b, part)
		_, _ = a.w.Write(b.plain.body[part.start:][:part.length])
	}
	return nil
}

func (a answer) writePartHeader(b *blob, part span) {
	a.w.Header().Set("Content-Range", part.contentRange(b.length))
	a.status = http.StatusPartialContent
	a.writeHeader(a.describe(part.length, ""))
}
