package web

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showInLibrary(r *request) error {
	it, err := a.namedInBody(r)
	if errors.Is(err, db.ErrNotFound) {
		said := model.Say("The library has nothing at %s. Upload it here.", r.Form.Get("path"))
		return r.notDone(said, admin.LibraryURL)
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
