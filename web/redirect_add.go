package web

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showNewRedirect(r *request) error {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	redirect, err := redirectFrom(r.Form.Get("from"), "/", draft)
	if err != nil {
		return err
	}
	return r.render(admin.NewRedirect(redirect.From, draft.Site().Pages))
}

func (a *App) addRedirect(r *request) error {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	typed := strings.TrimSpace(r.PostForm.Get("to"))
	redirect, err := redirectFrom(r.PostForm.Get("from"), cmp.Or(typed, r.PostForm.Get("page")), draft)
	if err != nil {
		return err
	}
	// A redirect to nowhere would block the next publish, for everyone.
	own, _ := url.Parse(strings.TrimPrefix(redirect.To, draft.Hosting.BaseURL))
	if own != nil && own.Host == "" && own.Path != "" && !draft.Answers(own.Path) {
		return model.Say("There is no page at %s either. Choose one from the list, or correct the address.", own.Path)
	}
	if err := a.Store.AddRedirect(r.Context(), r.actor(), redirect); err != nil {
		return err
	}
	said := model.Say("%s now redirects to %s in the drafts.", redirect.From, redirect.To)
	return a.doneWith(r, model.KindRedirects.ID(), said, admin.ReadersURL)
}

func redirectFrom(from, to string, draft *publish.Draft) (model.Redirect, error) {
	redirect, err := model.ParseRedirect(from, to)
	if err == nil && !draft.CanRedirect(redirect.From) {
		err = model.Say("%s cannot be redirected: the site uses that address itself.", redirect.From)
	}
	return redirect, err
}
