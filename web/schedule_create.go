package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func (a *App) schedule(r *request) error {
	rows, reviewErr := a.takeReview(r)
	state, stateErr := a.Store.State(r.Context())
	if err := errors.Join(reviewErr, stateErr); err != nil {
		return err
	}
	at, err := model.ParseLocalTime(r.PostForm.Get("at"), state.Zone())
	if err != nil {
		return err
	}
	schedule := model.Schedule{RunAt: at, Author: r.actor(), Note: r.note(), Changes: rows.ticked(), Seen: rows.seen()}
	err = a.Publisher.Schedule(r.Context(), schedule)
	editedSince := func(c model.Change) bool { return c.To != state.Head(c.Item) }
	if is[publish.Blocked](err) && slices.ContainsFunc(schedule.Changes, editedSince) {
		// The screen that follows shows the drafts, in which the problem may be gone.
		return model.Say("Nothing was scheduled: what you reviewed has a problem, and has been edited since. Look at it again.")
	} else if err != nil {
		return err
	}
	a.spendNote(r.Context(), r.actor(), r.note())
	said := model.Say("Scheduled. Exactly what you reviewed will go out, whatever is edited meanwhile.")
	for _, change := range schedule.Changes {
		givesWay := func(old model.ScheduledChange) bool { return old.GivesWayTo(change.To, at) }
		if slices.ContainsFunc(state.Scheduled[change.Item], givesWay) {
			said = model.Sentences(said, model.Say("This replaces what was scheduled for the same item before."))
			break
		}
	}
	return r.done(said, "/")
}
