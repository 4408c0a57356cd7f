package web

import (
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"path"
	"strings"

	"github.com/imprint-cms/imprint/db"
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

// newImage turns an uploaded file into an item of the library.
func newImage(file *multipart.FileHeader, library model.Snapshot) (model.Item, map[string][]byte, error) {
	data, err := readUpload(file)
	if err != nil {
		return model.Item{}, nil, err
	}
	processed, err := picture.Process(data)
	if err != nil {
		return model.Item{}, nil, err
	}
	it := model.NewItem(model.NewItemID(model.KindImage))
	it.Values["name"] = library.FreeHandle(model.KindImage, strings.TrimSuffix(file.Filename, path.Ext(file.Filename)))
	it.SetImageFiles(processed.Type, processed.Files)
	return it, processed.Bytes, nil
}

// uploadImages adds each file that it can to the library, and names each that it cannot.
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
	var refusals []model.Message
	for _, file := range files {
		it, bytes, err := newImage(file, library)
		if err != nil {
			refusals = append(refusals, model.Say("%s was not added: %v", file.Filename, model.MessageOf(err)))
			continue
		}
		library.Put(model.Revision{Item: it})
		maps.Copy(batch.Files, bytes)
		batch.Edits = append(batch.Edits, model.Edit{Item: it})
	}
	if len(batch.Edits) == 0 {
		return model.Sentences(refusals...)
	}
	if err := a.Store.Apply(r.Context(), r.actor(), model.Created, batch); err != nil {
		return err
	}
	return r.imagesAdded(batch.Edits, refusals)
}

func (r *request) imagesAdded(added []model.Edit, refusals []model.Message) error {
	said, next := model.Say("The images are in the library. Each needs its alt text before it can be published."), "/images"
	if len(added) == 1 {
		said, next = model.Say("The image is in the library. Now describe it in both languages."), admin.ItemURL(added[0].Item.ID)
	}
	if r.wantsJSON() {
		var markdown []string
		for _, edit := range added {
			markdown = append(markdown, "![]("+model.ImagePrefix+edit.Item.Handle()+")")
		}
		answer := map[string]string{"markdown": strings.Join(markdown, "\n\n"), "said": r.locale().Say(said), "next": next}
		if len(refusals) > 0 {
			answer["error"] = r.locale().Say(model.Sentences(refusals...))
		}
		return r.json(http.StatusOK, answer)
	}
	if len(refusals) > 0 {
		others := model.Say("The other %d images are in the library.", len(added))
		return r.notDone(model.Sentences(append(refusals, others)...), "/images")
	}
	return r.done(said, next)
}

func (a *App) serveFile(r *request) error { return a.sendImage(r, r.PathValue("hash")) }

func (a *App) sendImage(r *request, hash string) error {
	body, err := a.Store.File(r.Context(), hash)
	if errors.Is(err, db.ErrNotFound) {
		body, err = a.uploadedFile(r, hash)
	}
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
