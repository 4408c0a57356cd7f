package web

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func (a *App) publish(r *request) error {
	// Enter in the date field presses the form's first button. A time must never mean "now".
	if r.PostForm.Get("at") != "" {
		return a.once(a.schedule)(r)
	}
	if key := a.jobs.justStarted(r.click()); key != "" {
		return r.redirect(jobURL(key))
	}
	rows, err := a.takeReview(r)
	if err == nil {
		err = a.readyWhatWasTicked(r, rows)
	}
	if err != nil {
		return err
	}
	request := publish.Request{Approve: publish.Exactly(rows.ticked()), Note: r.note(), TakeOver: r.PostForm.Has("take-over")}
	return a.startJob(r, request, func(ctx context.Context, request publish.Request) (publish.Result, error) {
		request.Expect = func(*model.State) error { return a.Store.CheckSeen(ctx, rows.seen()) }
		result, err := a.Publisher.Publish(ctx, request)
		if err == nil {
			a.spendNote(ctx, request.Actor, request.Note)
		}
		return result, err
	})
}

// spendNote clears a note that has been used, unless its author has begun the next.
func (a *App) spendNote(ctx context.Context, author model.Actor, used string) {
	if note, err := a.Store.ReviewNote(ctx, author.UserID); err == nil && note == used {
		_ = a.Store.SetReviewNote(ctx, author.UserID, "") // At worst it is offered once more.
	}
}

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
	if is[publish.Blocked](err) && slices.ContainsFunc(schedule.Changes, func(c model.Change) bool { return c.To != state.Head(c.Item) }) {
		// The screen that follows shows the drafts, in which the problem may be gone.
		return model.Say("Nothing was scheduled: what you reviewed has a problem, and has been edited since. Look at it again.")
	} else if err != nil {
		return err
	}
	a.spendNote(r.Context(), r.actor(), r.note())
	said := model.Say("Scheduled. Exactly what you reviewed will go out, whatever is edited meanwhile.")
	for _, change := range schedule.Changes {
		if slices.ContainsFunc(state.Scheduled[change.Item], func(old model.ScheduledChange) bool { return old.GivesWayTo(change.To, at) }) {
			said = model.Sentences(said, model.Say("This replaces what was scheduled for the same item before."))
			break
		}
	}
	return r.done(said, "/")
}

func (a *App) cancelSchedule(r *request) error {
	if err := a.Store.CancelSchedule(r.Context(), r.actor(), int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("The schedule is cancelled. Its changes stay in the drafts, marked as not ready."), "/")
}
