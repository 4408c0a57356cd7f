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
	"github.com/imprint-cms/imprint/views/admin/locale"
	"github.com/imprint-cms/imprint/views/site"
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
		if shared.Share, err = a.accounts.SharedBy(r.Context(), secret); errors.Is(err, db.ErrNotFound) {
			return shareIsGone(r)
		} else if err != nil {
			return err
		}
		if shared.draft, err = a.Publisher.Draft(r.Context()); err != nil {
			return err
		}
		if shared.Shared, err = a.Publisher.Sharing(r.Context(), shared.draft, shared.Share, shared.path); err != nil {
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

func (a *App) showShared(r *request, shared sharedDraft) error {
	threads, err := a.Store.Comments(r.Context(), shared.Item)
	if err != nil {
		return err
	}
	reader := locale.Locale{Lang: shared.Page.LangFor(r.locale().Lang), Zone: shared.draft.State.Zone()}
	field := func(name string, label model.Message) site.SharingField {
		return site.SharingField{Name: name, Label: reader.Say(label), Value: r.PostForm.Get(name)}
	}
	sharing := site.Sharing{
		Banner:     reader.Say(model.Say("This is an unpublished draft. Please keep it, and its link, to yourself. The link works until %s.", reader.Day(shared.ExpiresAt))),
		ToComments: reader.Say(model.Say("Leave a comment")),
		Title:      reader.Say(model.Say("Your comments")),
		Lead:       reader.Say(model.Say("They go to the authors, and are never published. Anyone with this link can read them.")),
		Action:     shared.address(reader.Lang) + "#" + site.SharingAnchor,
		Name:       field("name", model.Say("Your name")),
		Passage:    field(admin.PassageField, model.Say("The words that it is about (optional)")),
		Comment:    field(admin.CommentField, model.Say("Your comment")),
		Send:       reader.Say(model.Say("Send the comment")),
	}
	for _, comment := range threads {
		if comment.Share != shared.ID {
			continue
		}
		byline := comment.Author + " · " + reader.Day(comment.At) + ", " + reader.Clock(comment.At)
		sharing.Earlier = append(sharing.Earlier, site.SharedComment{Byline: byline, Passage: comment.Passage, Text: comment.Text})
		if !r.PostForm.Has("name") {
			sharing.Name.Value = comment.Author
		}
	}
	if r.notice.Failed {
		sharing.Said, sharing.Failed = reader.Say(r.notice.Text), true
	} else if r.Form.Has("sent") {
		sharing.Said = reader.Say(model.Say("Thank you. The authors have your comment."))
	}
	r.w.Header().Set("Content-Security-Policy", sharedPolicy)
	return r.send(r.status, "text/html; charset=utf-8", shared.HTML(reader.Lang, sharing))
}

func (s sharedDraft) address(lang model.Lang) string { return s.path + "?lang=" + string(lang) }

// serveSharedPath gives what the page loads. Any other link on it leads to the live site.
func (a *App) serveSharedPath(r *request, shared sharedDraft) error {
	path := "/" + r.PathValue("path")
	if path == "/" {
		return r.redirect(shared.path)
	}
	for lang, own := range shared.Page.Path {
		if path == own {
			return r.redirect(shared.address(lang))
		}
	}
	answer, isAsset := shared.Asset(path)
	switch {
	case !isAsset && shared.draft.Published:
		return r.redirect(shared.draft.Hosting.BaseURL + (&url.URL{Path: path}).EscapedPath())
	case !isAsset:
		return r.redirect(shared.path)
	case answer.Location != "":
		return r.redirect(shared.path + answer.Location)
	case answer.Stored != "":
		return a.sendStored(r, string(answer.Stored), answer.ContentType)
	}
	return r.send(answer.Status, answer.ContentType, answer.Body)
}

func (a *App) commentOnShared(r *request, shared sharedDraft) error {
	lang := shared.Page.LangFor(r.locale().Lang)
	comment := model.Comment{Author: r.PostForm.Get("name"), Passage: r.PostForm.Get(admin.PassageField), Text: r.PostForm.Get(admin.CommentField)}
	comment.Path = slotWith(shared.draft.State.Drafts.Item(shared.Item), comment.Passage, lang)
	if err := a.Store.AddReadersComment(r.Context(), shared.Share, comment, r.client().Address); err != nil {
		return err
	}
	return r.redirect(shared.address(lang) + "&sent#" + site.SharingAnchor)
}
