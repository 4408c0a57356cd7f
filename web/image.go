package web

import (
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"path"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/views/admin"
)

// files returns what was uploaded, and refuses a form with nothing.
func (r *request) files() ([]*multipart.FileHeader, error) {
	if r.MultipartForm == nil || len(r.MultipartForm.File["file"]) == 0 {
		return nil, model.Say("Choose a file first.")
	}
	return r.MultipartForm.File["file"], nil
}

func readUpload(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

// uploadImages adds all the files to the library, or none.
func (a *App) uploadImages(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	batch, library := model.Batch{Files: map[string][]byte{}}, maps.Clone(state.Drafts)
	var markdown []string
	for _, file := range files {
		data, err := readUpload(file)
		if err != nil {
			return err
		}
		processed, err := picture.Process(data)
		if err != nil {
			return model.Say("%s was not added: %v", file.Filename, model.MessageOf(err))
		}
		it := model.NewItem(model.NewItemID(model.KindImage))
		it.Values["name"] = library.FreeHandle(model.KindImage, strings.TrimSuffix(file.Filename, path.Ext(file.Filename)))
		it.SetImageFiles(processed.Type, processed.Files)
		library.Put(model.Revision{Item: it})
		maps.Copy(batch.Files, processed.Bytes)
		batch.Edits = append(batch.Edits, model.Edit{Item: it})
		markdown = append(markdown, "![]("+model.ImagePrefix+it.Handle()+")")
	}
	said, next := model.Say("The images are in the library. Each needs its alt text before it can be published."), "/images"
	if len(files) == 1 {
		said, next = model.Say("The image is in the library. Now describe it in both languages."), admin.ItemURL(batch.Edits[0].Item.ID)
	}
	switch err := a.Store.Apply(r.Context(), r.actor(), model.Created, batch); {
	case err != nil:
		return err
	case r.wantsJSON():
		return r.json(http.StatusOK, map[string]string{"markdown": strings.Join(markdown, "\n\n"), "said": r.locale().Say(said), "next": next})
	}
	return r.done(said, next)
}

func (a *App) serveFile(r *request) error { return a.sendImage(r, r.PathValue("hash")) }

func (a *App) sendImage(r *request, hash string) error {
	body, err := a.Store.File(r.Context(), hash)
	if err != nil {
		return err
	}
	// Every stored file is one of our own encodings, or else an SVG.
	contentType := http.DetectContentType(body)
	if !strings.HasPrefix(contentType, "image/") {
		contentType = model.SVG
	}
	r.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	r.w.Header().Set("Cache-Control", "private, max-age=3600")
	return r.send(http.StatusOK, contentType, body)
}
