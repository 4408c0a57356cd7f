package web

import (
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/imprint-cms/imprint/web/edge"
)

const (
	// uploadMemoryBytes is how much of an upload is kept in memory. The rest waits in a temporary file.
	uploadMemoryBytes = 1 << 20
	// transferStall is how long an upload may make no progress. Its length has no limit.
	transferStall = 2 * time.Minute
)

// patientBody also lifts the limit on the answer, since preparing hundreds of pictures takes minutes.
func (r *request) patientBody() io.ReadCloser {
	connection := http.NewResponseController(r.w)
	_ = connection.SetWriteDeadline(time.Time{}) // Not every writer has deadlines.
	return patientReader{r.Body, connection}
}

type patientReader struct {
	io.ReadCloser
	connection *http.ResponseController
}

func (p patientReader) Read(into []byte) (int, error) {
	_ = p.connection.SetReadDeadline(time.Now().Add(transferStall))
	// Left standing, the deadline would cancel the request while it is being worked on.
	defer func() { _ = p.connection.SetReadDeadline(time.Time{}) }()
	return p.ReadCloser.Read(into)
}

func (r *request) nameFile(disposition, name string) {
	r.w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
}

func (r *request) offerFile(name, contentType string) {
	r.nameFile("attachment", name)
	r.w.Header().Set("Content-Type", contentType)
}

// stream is download for a file that is written as it is made. A failure breaks the connection,
// so that the browser does not take half a file for a whole one.
func (r *request) stream(name, contentType string, write func(io.Writer) error) error {
	r.offerFile(name, contentType)
	if err := write(edge.Patient(r.w)); err != nil {
		if r.Context().Err() == nil {
			r.app.Log.Error("a download broke off", "route", r.Pattern, "error", err)
		}
		panic(http.ErrAbortHandler)
	}
	return nil
}
