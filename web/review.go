package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

// ticked reads the changes that were ticked, each with the revisions that the review showed.
func (r *request) ticked() ([]model.Change, error) {
	var changes []model.Change
	for _, value := range r.PostForm["change"] {
		var change model.Change
		if _, err := fmt.Sscan(value, &change.Item, &change.From, &change.To); err != nil {
			return nil, model.Say("That form could not be read. Go back and send it again.")
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// note counts a line break as one character, as the browser did.
func (r *request) note() string { return strings.ReplaceAll(r.PostForm.Get("note"), "\r\n", "\n") }

// showReview checks the changes that are ready or, when its form comes back, the ones that are ticked.
func (a *App) showReview(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	shown, chosen := state.Changes(), state.Ready(r.actor())
	if r.Method == http.MethodPost {
		if chosen, err = r.ticked(); err != nil {
			return err
		}
	} else if failed, found := a.jobs.shelf.Get(r.Form.Get("after")); found {
		r.PostForm = url.Values{"note": {failed.note}}
	}
	ticked := make(map[model.ItemID]model.Change, len(chosen))
	for _, change := range chosen {
		ticked[change.Item] = change
	}
	// A ticked item stays at the revision that was reviewed, unless it has been published since.
	chosen = nil
	for i, change := range shown {
		if reviewed, isTicked := ticked[change.Item]; isTicked && r.actor().MayChange(change.Item.Kind()) == nil {
			if reviewed.From == change.From {
				shown[i] = reviewed
			}
			chosen = append(chosen, shown[i])
		}
	}
	review, err := a.Publisher.Review(r.Context(), r.actor(), chosen)
	if err != nil {
		return err
	}
	screen := admin.ReviewScreen{Problems: review.Problems, Difference: review.Difference, Upgraded: review.Upgraded, Hosting: review.Hosting, Unchanged: review.Unchanged}
	if review.Obstacle != nil {
		screen.Obstacle, screen.Stranger = publish.Explain(review.Obstacle), is[*publish.Stranger](review.Obstacle)
	}
	if screen.Changes, err = a.describeChanges(r, state, shown, chosen); err != nil {
		return err
	}
	return r.render(admin.Review(screen))
}

func (a *App) describeChanges(r *request, state *model.State, shown, chosen []model.Change) ([]admin.ReviewedChange, error) {
	var ids []model.RevisionID
	for _, change := range shown {
		ids = append(ids, change.To)
	}
	revisions, revisionsErr := a.Store.Revisions(r.Context(), ids)
	authors, authorsErr := a.Store.Authors(r.Context(), shown)
	schedules, schedulesErr := a.Store.Schedules(r.Context())
	if err := errors.Join(revisionsErr, authorsErr, schedulesErr); err != nil {
		return nil, err
	}
	after := model.Snapshot{}
	for _, revision := range revisions {
		after.Put(revision)
	}
	isChosen := make(map[model.ItemID]bool, len(chosen))
	for _, change := range chosen {
		isChosen[change.Item] = true
	}
	scheduledAt := firstRuns(schedules)
	described := make([]admin.ReviewedChange, len(shown))
	for i, change := range shown {
		described[i] = admin.ReviewedChange{
			Change: change, ItemDiff: admin.NewItemDiff(state.Live, after, change.Item), Authors: authors[change.Item],
			Ticked: isChosen[change.Item], Held: state.Held[change.Item], Locked: r.actor().MayChange(change.Item.Kind()) != nil,
			ScheduledAt: scheduledAt[change.Item],
		}
	}
	return described, nil
}

// firstRuns tells when a waiting schedule will first publish each item.
func firstRuns(soonestFirst []model.Schedule) map[model.ItemID]time.Time {
	runs := map[model.ItemID]time.Time{}
	for _, schedule := range slices.Backward(soonestFirst) {
		if schedule.State == model.Waiting {
			for _, change := range schedule.Changes {
				runs[change.Item] = schedule.RunAt
			}
		}
	}
	return runs
}

func (a *App) publish(r *request) error {
	// Enter in the date field presses the form's first button. A time must never mean "now".
	if r.PostForm.Get("at") != "" {
		return a.schedule(r)
	}
	changes, err := r.ticked()
	if err != nil {
		return err
	}
	if fix := model.CheckLength(r.note()); !fix.IsZero() {
		return fix
	}
	request := publish.Request{Approve: publish.Exactly(changes), Note: r.note(), TakeOver: r.PostForm.Has("take-over")}
	return a.startJob(r, request, a.Publisher.Publish)
}

func (a *App) startJob(r *request, request publish.Request, work func(context.Context, publish.Request) (publish.Result, error)) error {
	request.Actor = r.actor()
	return r.redirect("/jobs/" + a.jobs.start(r.click(), request, work))
}

func (a *App) schedule(r *request) error {
	changes, err := r.ticked()
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	at, err := model.ParseLocalTime(r.PostForm.Get("at"), state.Zone())
	if err != nil {
		return err
	}
	if err := a.Publisher.Schedule(r.Context(), model.Schedule{RunAt: at, Author: r.actor(), Note: r.note(), Changes: changes}); err != nil {
		return err
	}
	return r.done(model.Say("Scheduled. Exactly what you reviewed will go out, whatever is edited meanwhile."), "/")
}

func (a *App) cancelSchedule(r *request) error {
	if err := a.Store.CancelSchedule(r.Context(), r.actor(), int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("The schedule is cancelled. Its changes are still in the drafts."), "/")
}
