package web

import (
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// changeList does what a list's button does in a browser without scripts, and returns the field to go back to.
func changeList(it model.Item, do []string) string {
	if len(do) < 2 {
		return ""
	}
	verb, list := do[0], do[1]
	switch entries := it.Entries(list); {
	case !slices.ContainsFunc(it.Fields(), func(f model.Field) bool { return f.Key == list && f.Type == model.List && !f.Managed }):
	case verb == "add":
		it.SetEntries(list, append(entries, model.NewEntryID()))
	case len(do) == 3 && verb == "remove":
		it.SetEntries(list, slices.DeleteFunc(entries, func(entry string) bool { return entry == do[2] }))
	case len(do) == 3:
		it.SetEntries(list, model.Moved(entries, do[2], step(verb)))
	}
	return list
}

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

// autosaveAnswer is what an open form hears of a save, or when it asks after its item.
type autosaveAnswer struct {
	Error string `json:"error,omitempty"`
	// Kept is where to decide on text that was not saved, and Conflicts the fields that it is from.
	Kept      string   `json:"kept,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
	// Seen is the last revision that the form held all of. It is Behind if the draft is another.
	Seen   model.RevisionID `json:"seen,omitempty"`
	Behind bool             `json:"behind,omitempty"`
	// Regions are the parts of the screen that may have changed, by name.
	Regions map[string]string `json:"regions,omitempty"`
}

func (a *App) answerAutosave(r *request, saved model.Revision, answer autosaveAnswer) error {
	if slot, isRow := saved.Item.Slot(r.PostForm.Get(admin.RowField)); isRow {
		return r.sendRegions(answer, admin.TranslationRow{Revision: saved, Slot: slot}.Regions())
	}
	screen, err := a.editorScreen(r, saved, seenIn(r.PostForm, saved))
	if err != nil {
		return err
	}
	answer.Seen, answer.Behind = screen.Seen, screen.Behind()
	return r.sendRegions(answer, screen.Regions())
}

func (r *request) sendRegions(answer autosaveAnswer, regions map[string]templ.Component) error {
	ctx, err := r.viewContext()
	if err != nil {
		return err
	}
	answer.Regions = map[string]string{}
	for name, region := range regions {
		var html strings.Builder
		if err := region.Render(ctx, &html); err != nil {
			return err
		}
		answer.Regions[name] = html.String()
	}
	return r.json(r.status, answer)
}
