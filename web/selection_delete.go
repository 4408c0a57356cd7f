package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// deleteSelection asks first, and again if what it warned of has changed.
func (a *App) deleteSelection(r *request, seen []model.Change, back string) error {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	screen := admin.SelectionScreen{Selected: r.PostForm[admin.SelectedField], Back: back}
	var edits []model.Edit
	var deletings []db.Deleting
	for _, change := range seen {
		colleagues, err := a.colleaguesIn(r, draft.State.ChangeOf(change.Item))
		if err != nil {
			return err
		}
		screen.Items = append(screen.Items, change.Item)
		screen.Colleagues = append(screen.Colleagues, colleagues...)
		edits = append(edits, model.Edit{From: change.To, Item: draft.State.Drafts.Item(change.Item), Delete: true})
		deletings = append(deletings, db.Deleting{Item: change.Item, Seen: change.To})
	}
	slices.Sort(screen.Colleagues)
	screen.Colleagues, screen.Broken = slices.Compact(screen.Colleagues), draft.BrokenByAll(edits)
	screen.Shown = admin.Fingerprint(screen.Items, screen.Colleagues, screen.Broken)
	// The store refuses a row that has been edited since, so asking about it would lead nowhere.
	edited := slices.ContainsFunc(seen, func(c model.Change) bool { return draft.State.Head(c.Item) != c.To })
	if !edited && r.PostForm.Get(admin.ShownField) != screen.Shown {
		screen.Again = r.PostForm.Has(admin.ShownField)
		return r.render(admin.DeleteSelection(screen))
	}
	err = a.Store.Delete(r.Context(), r.actor(), deletings...)
	return r.doneUnlessRefused(model.Say("Put in the bin: %d.", len(seen)), err, back)
}
