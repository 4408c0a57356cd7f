package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/site"
)

func (a *App) commentOnShared(r *request, shared sharedDraft) error {
	lang := shared.Page.LangFor(r.locale().Lang)
	comment := model.Comment{
		Author:  r.PostForm.Get("name"),
		Passage: r.PostForm.Get(admin.PassageField),
		Text:    r.PostForm.Get(admin.CommentField),
	}
	comment.Path = slotWith(shared.draft.State.Drafts.Item(shared.Item), comment.Passage, lang)
	if err := a.Store.AddReadersComment(r.Context(), shared.Share, comment, r.client().Address); err != nil {
		return err
	}
	return r.redirect(shared.address(lang) + "&sent#" + site.SharingAnchor)
}
