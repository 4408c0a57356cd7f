package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// sharedPolicy lets a shared draft run no script, load nothing from elsewhere and stand in no frame.
const sharedPolicy = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; media-src 'self'; font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// sharedDraft is what a link's secret opens.
type sharedDraft struct {
	model.Share
	render.Shared
	draft *publish.Draft
	// path is the link's own, under which the page finds its stylesheet and images.
	path string
}

// withShare is for what anyone with a link may ask. The link is looked up each time, so that revoking it holds at once.
func (a *App) withShare(handle func(*request, sharedDraft) error) handler {
	return func(r *request) error {
		r.asShareReader()
		secret := r.PathValue("secret")
		shared := sharedDraft{path: auth.SharePath + url.PathEscape(secret)}
		r.screenURL = &url.URL{Path: shared.path, RawQuery: url.Values{"lang": {r.Form.Get("lang")}}.Encode()}
		var err error
		shared.Share, err = a.accounts.SharedBy(r.Context(), secret)
		if errors.Is(err, db.ErrNotFound) {
			return shareIsGone(r)
		} else if err != nil {
			return err
		}
		shared.draft, err = a.Publisher.Draft(r.Context())
		if err != nil {
			return err
		}
		shared.Shared, err = a.Publisher.Sharing(r.Context(), shared.draft, shared.Share, shared.path)
		if err != nil {
			return err
		}
		if shared.Page == nil {
			return shareIsGone(r)
		}
		return handle(r, shared)
	}
}

func (r *request) asShareReader() {
	r.w.Header().Set("Referrer-Policy", "no-referrer")
	r.w.Header().Set("X-Robots-Tag", "noindex, nofollow")
	if lang := model.Lang(r.Form.Get("lang")); slices.Contains(model.Languages(), lang) {
		r.language = lang
	}
}

// shareIsGone does not say why, and gives back a comment that came too late.
func shareIsGone(r *request) error {
	r.status, r.notice = http.StatusNotFound, admin.Notice{}
	return r.show(func(r *request) error {
		r.asShareReader()
		return r.renderPart(admin.ShareGone(r.PostForm.Get(admin.CommentField)))
	})
}

func (s sharedDraft) address(lang model.Lang) string { return s.path + "?lang=" + string(lang) }
