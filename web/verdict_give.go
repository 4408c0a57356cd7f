package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// giveVerdict is about the item, and an approval also about the images and files that were shown with it.
func (a *App) giveVerdict(r *request) error {
	state, id, err := a.reviewedItem(r)
	if err != nil {
		return err
	}
	seen, err := r.allSeen(admin.ShownField)
	if err != nil {
		return err
	}
	approved, err := r.allSeen(admin.ApprovedField)
	if err != nil || len(seen) == 0 || seen[0].Item != id {
		return unreadableForm()
	}
	ctx, note, back := r.Context(), r.PostForm.Get(admin.VerdictNoteField), admin.ItemReviewURL(id)
	switch r.PostForm.Get("verdict") {
	case admin.Approve:
		if len(approved) == 0 {
			approved = seen[:1] // The store says why not.
		}
		if err := a.Store.Approve(ctx, r.actor(), approved, note, r.PostForm.Has("ready")); err != nil {
			return err
		}
		return a.doneApproving(r, id)
	case admin.AskForChanges:
		return a.askForChanges(r, state, seen[0], note)
	case admin.MarkReady:
		if err := a.Store.MarkReviewedReady(ctx, r.actor(), seen); err != nil {
			return err
		}
		return a.doneWith(r, id, model.Say("Marked as ready."), back)
	}
	return unreadableForm()
}

// doneApproving promises no publish that a problem would stop.
func (a *App) doneApproving(r *request, id model.ItemID) error {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	said, back := model.Say("You have approved this text."), admin.ItemReviewURL(id)
	if draft.State.Bin[id] == 0 && len(draft.ProblemsOf(id).Blocking()) > 0 {
		return r.done(model.Sentences(said, model.Say("It cannot be published until its problems are fixed.")), back)
	}
	return a.doneWith(r, id, said, back)
}

// askForChanges ends no schedule that its screen did not show.
func (a *App) askForChanges(r *request, before *model.State, seen model.Seen, note string) error {
	id, scheduled := seen.Item, len(before.Scheduled[seen.Item])
	if scheduled > 0 {
		if err := db.RefuseIfKeptBack(before, id, seen.Stamp); err != nil {
			return err
		}
	}
	if err := a.Store.AskForChanges(r.Context(), r.actor(), seen.Change, note); err != nil {
		return err
	}
	after, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	said := model.Say("You have asked for changes.")
	if len(after.Scheduled[id]) < scheduled {
		said = model.Sentences(said, model.Say("This text is no longer scheduled. Tell whoever scheduled it."))
	}
	return r.done(said, admin.ItemReviewURL(id))
}
