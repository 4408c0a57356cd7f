package web

import (
	"net/url"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) saveItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	return a.saveForm(r, id, r.PostForm)
}

// saveForm puts a form into its item's draft. Whatever of it cannot go there is kept for its author.
func (a *App) saveForm(r *request, id model.ItemID, form url.Values) error {
	save, err := a.readSave(r, id, form)
	if err != nil {
		return err
	}
	do := strings.Fields(form.Get(admin.DoField))
	field := changeList(save.Mine, do)
	if slices.Equal(do, []string{admin.SpellOutHome}) && id == model.HomePage {
		save.Mine.SpellOutHome()
	}
	marks := len(do) == 3 && do[0] == "mark"
	// Holding comes first, so that the text is at no moment ready, and whatever becomes of the save.
	if marks && do[1] != string(model.ReadinessReady) {
		if err := a.Store.HoldLaterEdits(r.Context(), r.actor(), id); err != nil {
			return a.keepRefused(r, id, form, err)
		}
	}
	saved, conflicts, err := a.Store.Save(r.Context(), r.actor(), save)
	if err == nil && len(do) == 2 && do[0] == "confirm" {
		saved, err = a.Store.ConfirmTranslation(r.Context(), r.actor(), save.Mine.Tidy(), field)
	}
	if err != nil {
		return a.keepRefused(r, id, form, err)
	}
	if len(conflicts) > 0 {
		return a.keepConflicts(r, form, save, saved, conflicts)
	}
	if err := a.Store.ForgetKeptText(r.Context(), keptFrom(r.User.ID, id, form)); err != nil {
		return err
	}
	switch back := form.Get(admin.BackField); {
	case r.wantsJSON():
		return a.answerAutosave(r, saved, autosaveAnswer{})
	case marks:
		seen := model.Change{Item: id, To: seenIn(form, saved)}
		if err := a.mark(r, do[1], model.Seen{Change: seen, Stamp: do[2]}); err != nil {
			return r.notDone(model.Sentences(model.Say("The draft is saved."), model.MessageOf(err)), admin.ItemURL(id))
		}
		return nil
	case back != "":
		return r.done(model.Say("The draft is saved."), localURL(back))
	case field != "":
		return r.redirect(admin.ItemURL(id) + "#" + admin.FieldID(field))
	}
	return r.done(model.Say("The draft is saved."), r.backOr(admin.ItemURL(id)))
}

// changeList does what a list's button does in a browser without scripts, and returns the field to go back to.
func changeList(it model.Item, do []string) string {
	if len(do) < 2 {
		return ""
	}
	verb, list := do[0], do[1]
	isTheList := func(f model.Field) bool { return f.Key == list && f.Type == model.List && !f.Managed }
	switch entries := it.Entries(list); {
	case !slices.ContainsFunc(it.Fields(), isTheList):
	case verb == "add":
		it.SetEntries(list, append(entries, model.NewEntryID()))
	case len(do) == 3 && verb == "remove":
		it.SetEntries(list, slices.DeleteFunc(entries, func(entry string) bool { return entry == do[2] }))
	case len(do) == 3:
		it.SetEntries(list, model.Moved(entries, do[2], step(verb)))
	}
	return list
}
