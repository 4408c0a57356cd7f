package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/url"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// keptFrom is a form as the store keeps it.
func keptFrom(userID int64, id model.ItemID, form url.Values) model.KeptText {
	fields := maps.Clone(form)
	notText := []string{admin.FormField, admin.DecidesField, admin.DoField, admin.RowField, admin.ResentField}
	for _, name := range notText {
		fields.Del(name)
	}
	kept := model.KeptText{UserID: userID, Item: id, Fields: fields.Encode()}
	// Each row of the Translations screen is a form of its own. A script's form has no id.
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(kept.Fields)))
	kept.FormID = cmp.Or(form.Get(admin.FormField), digest) + form.Get(admin.RowField)
	_, _ = fmt.Sscan(form.Get(admin.DecidesField), &kept.ID, &kept.Version) // Most forms decide on nothing.
	return kept
}

// keepRefused answers a save that was refused whole.
func (a *App) keepRefused(r *request, id model.ItemID, form url.Values, refusal error) error {
	r.refuse(refusal)
	if r.status == http.StatusUnprocessableEntity {
		if kept, err := a.Store.KeepText(r.Context(), keptFrom(r.User.ID, id, form)); err == nil {
			return a.answerKept(r, kept, nil)
		}
	}
	// The database can take nothing now, so the text stays in the form.
	if r.wantsJSON() {
		return r.sendRefusal()
	}
	return r.show(func(r *request) error { return a.showUnsaved(r, id, form) })
}

// keepConflicts answers a save that went through, but for the fields that someone else has changed too.
func (a *App) keepConflicts(
	r *request, form url.Values, save db.Save, saved model.Revision, conflicts []model.Conflict,
) error {
	rest, before := url.Values{admin.BaseField: {fmt.Sprint(saved.ID)}}, url.Values{}
	var paths []string
	for _, conflict := range conflicts {
		path := conflict.Slot.Path
		rest.Set(path, save.Mine.Values[path])
		before.Set(path, save.Base.Values[path])
		paths = append(paths, path)
	}
	rest.Set(admin.AckedField, before.Encode())
	for _, name := range []string{admin.FormField, admin.DecidesField, admin.RowField, admin.BackField} {
		rest[name] = form[name]
	}
	kept, err := a.Store.KeepText(r.Context(), keptFrom(r.User.ID, saved.Item.ID, rest))
	if err != nil {
		return a.keepRefused(r, saved.Item.ID, form, err)
	}
	r.status = http.StatusConflict
	return a.answerKept(r, kept, paths)
}

func (a *App) answerKept(r *request, kept model.KeptText, conflicts []string) error {
	if r.fromBrowser() {
		return r.notDone(r.notice.Text, admin.KeptURL(kept))
	}
	if !r.wantsJSON() {
		return a.showKept(r, kept)
	}
	if len(conflicts) > 0 {
		r.notice.Text = model.Say("This text was also changed elsewhere.")
	}
	saved, err := a.Store.Draft(r.Context(), kept.Item)
	if err != nil {
		return err
	}
	if r.PostForm.Has(admin.DecidesField) {
		r.deciding = kept
	}
	answer := autosaveAnswer{Error: r.locale().Say(r.notice.Text), Kept: admin.KeptURL(kept), Conflicts: conflicts}
	return a.answerAutosave(r, saved, answer)
}

// keepForAuthor keeps an item's form that a guard has stopped. Without a form id, it is taken to be the fallback's.
func (a *App) keepForAuthor(r *request, rt route, fallback int64) (kept model.KeptText, ok bool) {
	if !rt.savesText || r.readBody(maxFormBytes, false) != nil || !r.PostForm.Has(admin.BaseField) {
		return kept, false
	}
	owner, proven := a.formOwner(r.PostForm)
	if owner != 0 && !proven && owner != fallback {
		return kept, false
	}
	id := model.ItemID(r.PathValue("item"))
	author, userErr := a.Store.User(r.Context(), cmp.Or(owner, fallback))
	_, draftErr := a.Store.Draft(r.Context(), id)
	if userErr != nil || draftErr != nil || author.Disabled || author.Actor("").MayChange(id.Kind()) != nil {
		return kept, false
	}
	// Whoever sent it may not be its author, so it replaces nothing but what the same form left.
	form := maps.Clone(r.PostForm)
	form.Del(admin.DecidesField)
	if !proven {
		form.Del(admin.FormField)
	}
	kept, err := a.Store.KeepText(r.Context(), keptFrom(author.ID, id, form))
	return kept, err == nil
}
