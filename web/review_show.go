package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

// showReview ticks what is ready.
// Asked for only one item, it shows and ticks that one, with the images and files that it needs.
func (a *App) showReview(r *request) error {
	state, stateErr := a.Store.State(r.Context())
	note, noteErr := a.Store.ReviewNote(r.Context(), r.User.ID)
	if err := errors.Join(stateErr, noteErr); err != nil {
		return err
	}
	posted, _ := r.reviewRows() // A form that cannot be read has been refused already.
	only := model.ItemID(r.Form.Get("only"))
	needed := state.Drafts.LibraryUsedBy(state.Drafts.Item(only))
	var rows reviewRows
	for _, change := range state.Unpublished() {
		id := change.Item
		comesAlong := slices.Contains(needed, id) && followsItsItem(state, id, only)
		if only != "" && id != only && !comesAlong {
			continue
		}
		row := reviewRow{Change: change, stamp: state.ReadinessStamp(id)}
		switch readiness := state.Readiness(id); {
		case r.actor().MayChange(id.Kind()) != nil, only == "" && state.LacksApproval(id):
		case only != "", readiness == model.ReadinessReady:
			row.ticked = true
		case readiness == model.ReadinessScheduled: // This tick is stored nowhere, so only its own form brings it back.
			row.ticked = slices.Contains(posted, reviewRow{Change: change, stamp: row.stamp, ticked: true})
		}
		rows = append(rows, row)
	}
	screen, err := a.reviewScreen(r, rows)
	if err != nil {
		return err
	}
	screen.Note, screen.Only = note, only
	if r.PostForm.Has("note") && !model.CheckLength(r.note()).IsZero() {
		screen.Note = r.note()
	}
	screen.Changes, err = a.describeChanges(r, state, rows)
	if err != nil {
		return err
	}
	return r.render(admin.Review(screen))
}

// followsItsItem is false for an image or a file that someone has held back or scheduled apart:
// that is theirs to decide on.
func followsItsItem(state *model.State, id, item model.ItemID) bool {
	if state.Readiness(id) == model.ReadinessEmbargoed || !state.KeptBack(id) {
		return true
	}
	scheduledApart := len(state.Scheduled[id]) > 0 && state.Holds[id].Reason != model.HeldWithItem
	return state.FollowsItem(id, item) && !scheduledApart
}

// reviewScreen says what publishing the ticked rows would do.
func (a *App) reviewScreen(r *request, rows reviewRows) (admin.ReviewScreen, error) {
	review, err := a.Publisher.Review(r.Context(), r.actor(), rows.ticked())
	screen := admin.ReviewScreen{
		Problems:   review.Problems,
		Difference: review.Difference,
		Upgraded:   review.Upgraded,
		Hosting:    review.Hosting,
		Unchanged:  review.Unchanged,
	}
	if review.Obstacle != nil {
		screen.Obstacle, screen.Stranger = publish.Explain(review.Obstacle), is[*publish.Stranger](review.Obstacle)
	}
	for _, row := range rows {
		screen.Changes = append(screen.Changes, admin.ReviewedChange{Change: row.Change, Ticked: row.ticked})
	}
	return screen, err
}

func (a *App) describeChanges(r *request, state *model.State, rows reviewRows) ([]admin.ReviewedChange, error) {
	changes := make([]model.Change, len(rows))
	for i, row := range rows {
		changes[i] = row.Change
	}
	writers, writersErr := a.Store.Writers(r.Context(), changes)
	comments, commentsErr := a.Store.OpenComments(r.Context())
	described := make([]admin.ReviewedChange, len(rows))
	for i, row := range rows {
		described[i] = reviewedChange(r, state, row)
		described[i].ItemDiff = admin.NewItemDiff(state.Live, state.Drafts, row.Item)
		described[i].Writers, described[i].OpenComments = writers[row.Item], comments[row.Item]
	}
	return described, errors.Join(writersErr, commentsErr)
}

func reviewedChange(r *request, state *model.State, row reviewRow) admin.ReviewedChange {
	id := row.Item
	change := admin.ReviewedChange{
		Change: row.Change, Ticked: row.ticked, Locked: r.actor().MayChange(id.Kind()) != nil,
		Readiness: state.Readiness(id), Stamp: state.ReadinessStamp(id),
	}
	change.Held = state.ChosenReadiness(id) == model.ReadinessHeld
	if scheduled := state.Scheduled[id]; len(scheduled) > 0 {
		change.ScheduledAt = scheduled[0].RunAt
	}
	return change
}
