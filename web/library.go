package web

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/web/edge"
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

func uploadOf(file *multipart.FileHeader) db.Upload {
	return db.Upload{Name: file.Filename, Open: func() (io.ReadCloser, error) { return file.Open() }}
}

// addToLibrary adds each file that it can, and names each that it cannot.
func (a *App) addToLibrary(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	uploads := make([]db.Upload, len(files))
	for i, file := range files {
		uploads[i] = uploadOf(file)
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	added, refusals, err := a.Store.AddToLibrary(r.Context(), r.actor(), uploads)
	switch {
	case err != nil:
		return err
	case len(added) == 0:
		return model.Sentences(refusals...)
	}
	return r.addedToLibrary(added, refusals)
}

func (r *request) addedToLibrary(added []model.Item, refusals []model.Message) error {
	said, next := model.Say("They are in the library. An image needs its alt text before a page can show it."), admin.LibraryURL
	if !slices.ContainsFunc(added, func(it model.Item) bool { return it.Kind() == model.KindImage }) {
		said = model.Say("They are in the library. A file is published once something uses it.")
	}
	if len(added) == 1 {
		said, next = model.Say("The file is in the library. It is published once something uses it."), admin.ItemURL(added[0].ID)
		if added[0].Kind() == model.KindImage {
			said = model.Say("The image is in the library. Now describe it, in the languages of the pages that will show it.")
		}
	}
	if r.wantsJSON() {
		var blocks []string
		var choices []map[string]string
		for _, it := range added {
			blocks = append(blocks, markdownFor(it))
			choices = append(choices, map[string]string{"id": string(it.ID), "name": it.Handle(), "kind": string(it.Kind()), "type": it.MediaType()})
		}
		answer := map[string]any{"markdown": strings.Join(blocks, "\n\n"), "said": r.locale().Say(said), "next": next, "added": choices}
		if len(refusals) > 0 {
			answer["error"] = r.locale().Say(model.Sentences(refusals...))
		}
		return r.json(http.StatusOK, answer)
	}
	if len(refusals) > 0 {
		others := model.Say("The others (%d) are in the library.", len(added))
		return r.notDone(model.Sentences(append(refusals, others)...), r.backOr(admin.LibraryURL))
	}
	if r.fromAppearance() {
		return r.done(model.Say("It is in the library. Now choose it below."), admin.AppearanceURL)
	}
	return r.done(said, next)
}

// showsInBody reports whether a body shows an item of the library, or can only link to it.
func showsInBody(it model.Item) bool {
	return it.Kind() == model.KindImage || model.ReadFile(it).Embeds()
}

func markdownFor(it model.Item) string {
	if showsInBody(it) {
		return "![](" + it.LibraryPaths()[0] + ")"
	}
	return markdown.LinkTo(it.Handle(), it.LibraryPaths()[0])
}

func (a *App) replaceInLibrary(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	files, err := r.files()
	if err != nil {
		return err
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	if err := a.Store.ReplaceInLibrary(r.Context(), r.actor(), id, r.PostForm.Get(admin.ShownField), uploadOf(files[0])); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Replaced. Its address stays, and the history has the earlier one."), admin.ItemURL(id))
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
	r.w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": draft.Item.Handle()}))
	return a.sendStored(r, draft.Item.StoredHash(), draft.Item.MediaType())
}

// namedInBody finds the image or the file that a body means by a path, such as /images/login.
func (a *App) namedInBody(r *request) (model.Item, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return model.Item{}, err
	}
	for _, it := range state.Drafts.ItemsOf(model.KindsWhere(model.Kind.InLibrary)...) {
		if slices.Contains(it.LibraryPaths(), r.Form.Get("path")) {
			return it, nil
		}
	}
	return model.Item{}, db.ErrNotFound
}

func (a *App) showInLibrary(r *request) error {
	it, err := a.namedInBody(r)
	if errors.Is(err, db.ErrNotFound) {
		return r.notDone(model.Say("The library has nothing at %s. Upload it here.", r.Form.Get("path")), admin.LibraryURL)
	} else if err != nil {
		return err
	}
	return r.redirect(admin.ItemURL(it.ID))
}

func (a *App) showThumbnail(r *request) error {
	it, err := a.namedInBody(r)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	// The editor then shows the path. That is no failure: it may be a video's.
	if !strings.HasPrefix(it.MediaType(), "image/") {
		return r.send(http.StatusNoContent, "text/plain", nil)
	}
	return a.sendStored(r, it.StoredHash(), it.MediaType())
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
