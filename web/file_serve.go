package web

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/web/edge"
)

// serveFile sends one size of an image.
func (a *App) serveFile(r *request) error {
	hash := r.PathValue("hash")
	body, err := a.Store.File(r.Context(), hash)
	if errors.Is(err, db.ErrNotFound) {
		body, err = a.uploadedFile(r, hash)
	}
	if err != nil {
		return err
	}
	// Every image is one of our own encodings, or else an SVG.
	contentType := http.DetectContentType(body)
	if !strings.HasPrefix(contentType, "image/") {
		contentType = model.SVG
	}
	r.w.Header().Set("Content-Security-Policy", render.FilePolicy)
	r.w.Header().Set("Cache-Control", "private, max-age=3600")
	return r.send(http.StatusOK, contentType, body)
}

// openFile sends a file's draft as the site would.
func (a *App) openFile(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	draft, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	r.nameFile("inline", draft.Item.Handle())
	return a.sendStored(r, draft.Item.StoredHash(), draft.Item.MediaType())
}

func (a *App) sendStored(r *request, hash, mediaType string) error {
	file, err := a.Store.OpenFile(r.Context(), hash)
	if err != nil {
		return err
	}
	r.w.Header().Set("Content-Security-Policy", render.FilePolicy)
	r.w.Header().Set("Content-Type", mediaType)
	if _, err := io.Copy(edge.Patient(r.w), file); err != nil {
		panic(http.ErrAbortHandler) // Or the browser would take half a file for a whole one.
	}
	return nil
}
