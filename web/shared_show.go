package web

import (
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/admin/locale"
	"github.com/imprint-cms/imprint/views/site"
)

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
		earlier := site.SharedComment{Byline: byline, Passage: comment.Passage, Text: comment.Text}
		sharing.Earlier = append(sharing.Earlier, earlier)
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
