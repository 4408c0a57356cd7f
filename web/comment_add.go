package web

import (
	"cmp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) addComment(r *request) error {
	state, id, err := a.reviewedItem(r)
	if err != nil {
		return err
	}
	comment := model.Comment{Item: id, ReplyTo: r.id("reply"), Text: r.PostForm.Get(admin.CommentField)}
	if comment.ReplyTo == 0 {
		it := state.Drafts.Item(id)
		// A slot that has gone meanwhile leaves the comment on the whole item.
		slot, _ := it.Slot(r.PostForm.Get(admin.OnField))
		comment.Passage = r.PostForm.Get(admin.PassageField)
		comment.Path = cmp.Or(slot.Path, slotWith(it, comment.Passage, r.User.Language))
	}
	if err := a.Store.AddComment(r.Context(), r.actor(), comment); err != nil {
		return err
	}
	return r.done(model.Say("Your comment is added."), r.commentedFrom(id))
}

// slotWith is the path of the slot that has a passage, or "".
func slotWith(it model.Item, passage string, prefer model.Lang) string {
	var found string
	for slot := range it.Slots() {
		if !search.HasPassage(it, slot, passage) {
			continue
		}
		if found == "" || slot.Lang == prefer && found == slot.In(prefer.Other()).Path {
			found = slot.Path
		}
	}
	return found
}

// commentedFrom is the item's form if the comment was made there, and otherwise its review.
func (r *request) commentedFrom(id model.ItemID) string {
	if r.cameFrom().Path == admin.ItemURL(id) {
		return admin.ItemURL(id)
	}
	return r.backOr(admin.ItemReviewURL(id))
}
