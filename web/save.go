package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// overlay lays a form over an item. What the form does not have stays as it is, so a form may hold only some fields.
func overlay(base model.Item, form url.Values) model.Item {
	it := base.Clone()
	for list := range it.Lists() {
		if entries, has := form[list.Key]; has && !list.Managed {
			it.SetEntries(list.Key, entries)
		}
	}
	for slot := range it.Slots() {
		// A ticked box comes after the hidden field that stands for an unticked one.
		if values := form[slot.Path]; len(values) > 0 && !slot.Field.Managed && (slot.List == nil || !slot.List.Managed) {
			it.Values[slot.Path] = values[len(values)-1]
		}
	}
	return it
}

// readSave works out what a form changed since it was shown, or since its last acknowledged autosave.
func (a *App) readSave(r *request, id model.ItemID, form url.Values) (db.Save, model.RevisionID, error) {
	var found model.Revision
	var err error
	if form.Has(admin.BaseField) {
		found, err = a.Store.Revision(r.Context(), id, revisionIn(form, admin.BaseField))
	} else {
		err = model.Say("That form could not be read. Go back and send it again.")
	}
	if err != nil {
		return db.Save{}, 0, err
	}
	acked, _ := url.ParseQuery(form.Get(admin.AckedField)) // Our own script encoded it.
	return db.Save{Found: found.Item, Base: overlay(found.Item, acked), Mine: overlay(found.Item, form)}, found.ID, nil
}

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
		it.SetEntries(list, moved(entries, do[2], verb))
	}
	return list
}

func (a *App) saveItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	save, _, err := a.readSave(r, id, r.PostForm)
	if err != nil {
		return err
	}
	do := strings.Fields(r.PostForm.Get(admin.DoField))
	field := changeList(save.Mine, do)
	saved, conflicts, err := a.Store.Save(r.Context(), r.actor(), save)
	if err == nil && len(do) == 2 && do[0] == "confirm" {
		saved, err = a.confirmTranslation(r, save.Mine.Tidy(), field)
	}
	switch back := r.PostForm.Get(admin.BackField); {
	case err != nil && !r.wantsJSON():
		r.refuse(err)
		return a.showUnsaved(r, id, r.PostForm)
	case err != nil:
		return err
	case len(conflicts) > 0 && r.wantsJSON():
		return r.json(http.StatusConflict, failure{r.locale().Say(model.Say("Two versions of the same text"))})
	case len(conflicts) > 0:
		r.status = http.StatusConflict
		return r.render(admin.Conflict(saved, conflicts, back))
	case r.wantsJSON():
		return a.sendRegions(r, saved)
	case back != "":
		return r.done(model.Say("The draft is saved."), localURL(back))
	case field != "":
		return r.redirect(admin.ItemURL(id) + "#" + admin.FieldID(field))
	}
	return r.done(model.Say("The draft is saved."), admin.ItemURL(id))
}

// confirmTranslation is "Still correct". It holds only for the source that the person saw.
func (a *App) confirmTranslation(r *request, seen model.Item, path string) (model.Revision, error) {
	return a.Store.Update(r.Context(), r.actor(), seen.ID, func(it model.Item) (model.Item, error) {
		if slot, found := it.Slot(path); found && slot.Lang != "" {
			if source := slot.In(slot.Lang.Other()); it.Value(source) == seen.Value(source) {
				delete(it.Stale, path)
			}
		}
		return it, nil
	})
}

// showUnsaved shows the form again with what was typed, which the draft does not have.
func (a *App) showUnsaved(r *request, id model.ItemID, form url.Values) error {
	save, base, err := a.readSave(r, id, form)
	if err != nil {
		return err
	}
	saved, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	screen, err := a.editorScreen(r, saved)
	if err != nil {
		return err
	}
	screen.Item, screen.Base, screen.Acked, screen.Unsaved = save.Mine, base, form.Get(admin.AckedField), true
	if tooLong, ok := errors.AsType[model.Problem](save.Mine.Tidy().CheckLimits()); ok {
		screen.Problems = append(screen.Problems, tooLong)
	}
	return r.render(admin.Editor(screen))
}

// sendRegions answers an autosave with the parts of its screen that the save has changed.
func (a *App) sendRegions(r *request, saved model.Revision) error {
	var regions map[string]templ.Component
	if slot, isRow := saved.Item.Slot(r.PostForm.Get(admin.RowField)); isRow {
		regions = admin.TranslationRow{Revision: saved, Slot: slot}.Regions()
	} else if screen, err := a.editorScreen(r, saved); err == nil {
		regions = screen.Regions()
	} else {
		return err
	}
	ctx, err := r.viewContext()
	if err != nil {
		return err
	}
	rendered := map[string]string{}
	for name, region := range regions {
		var html strings.Builder
		if err := region.Render(ctx, &html); err != nil {
			return err
		}
		rendered[name] = html.String()
	}
	return r.json(http.StatusOK, map[string]any{"regions": rendered})
}
