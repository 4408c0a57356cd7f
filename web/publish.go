package web

import (
	"context"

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
	request := publish.Request{
		Approve:  publish.Exactly(rows.ticked()),
		Note:     r.note(),
		TakeOver: r.PostForm.Has("take-over"),
	}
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
