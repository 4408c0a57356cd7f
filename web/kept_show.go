package web

import (
	"errors"
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func showKeptTexts(r *request) error { return r.render(admin.KeptTexts()) }

// showKept puts a text before its author, with what can be done about it now.
func (a *App) showKept(r *request, kept model.KeptText) error {
	r.deciding = kept
	form, _ := url.ParseQuery(kept.Fields) // keptFrom encoded it.
	save, saveErr := a.readSave(r, kept.Item, form)
	draft, draftErr := a.Store.Draft(r.Context(), kept.Item)
	if err := errors.Join(saveErr, draftErr); err != nil {
		return err
	}
	base, mine := save.Base.Tidy(), save.Mine.Tidy()
	if draft.Deleted {
		return r.render(admin.KeptForDeleted(draft, base, mine))
	}
	if mine.CheckLimits() == nil {
		merged, conflicts := model.MergeTyping(base, mine, draft.Item)
		if len(conflicts) > 0 && merged.Digest() == draft.Digest {
			return r.render(admin.Conflict(draft, conflicts, form.Get(admin.BackField)))
		}
	}
	return a.showUnsaved(r, kept.Item, form)
}

// showUnsaved shows the form again with what was typed, which the draft does not have.
func (a *App) showUnsaved(r *request, id model.ItemID, form url.Values) error {
	save, saveErr := a.readSave(r, id, form)
	saved, draftErr := a.Store.Draft(r.Context(), id)
	if err := errors.Join(saveErr, draftErr); err != nil {
		return err
	}
	seen := save.FoundAt
	if save.Base.Tidy().Digest() == saved.Digest {
		seen = saved.ID
	}
	screen, err := a.editorScreen(r, saved, seen)
	if err != nil {
		return err
	}
	screen.Item, screen.Base, screen.Acked, screen.Unsaved = save.Mine, save.FoundAt, form.Get(admin.AckedField), true
	if tooLong, ok := errors.AsType[model.Problem](save.Mine.Tidy().CheckLimits()); ok {
		screen.Problems = append(screen.Problems, tooLong)
	}
	return r.render(admin.Editor(screen))
}
