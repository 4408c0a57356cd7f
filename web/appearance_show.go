package web

import (
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// showAppearance is a form for part of the settings, which saves as theirs does.
func (a *App) showAppearance(r *request) error {
	saved, err := a.Store.Draft(r.Context(), model.KindSettings.ID())
	if err != nil {
		return err
	}
	screen, err := a.editorScreen(r, saved, saved.ID)
	if err != nil {
		return err
	}
	screen.Appearance = true
	return r.render(admin.Editor(screen))
}

// backOr leads back to Appearance from a form that it shares with other screens, and otherwise to a target.
func (r *request) backOr(target string) string {
	if r.fromAppearance() {
		return admin.AppearanceURL
	}
	return target
}

func (r *request) fromAppearance() bool {
	from, err := url.Parse(r.Referer())
	return err == nil && from.Path == admin.AppearanceURL
}
