package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showItemReview(r *request) error { return a.showItemReviewWith(r, "") }

// showItemReviewWith also shows a share's link, which has just been made.
func (a *App) showItemReviewWith(r *request, link string) error {
	state, id, err := a.reviewedItem(r)
	if err != nil {
		return err
	}
	ctx := r.Context()
	var changes []model.Change
	if state.Reviewable(id) {
		for _, each := range append([]model.ItemID{id}, state.Attached(id)...) {
			changes = append(changes, state.ChangeOf(each))
		}
	}
	proposals, proposalsErr := a.proposals(r, state, changes)
	requests, requestsErr := a.Store.ReviewRequests(ctx, id)
	comments, commentsErr := a.Store.Comments(ctx, id)
	shares, sharesErr := a.sharesOf(r, state, id)
	users, usersErr := a.Store.Users(ctx)
	draft, draftErr := a.Publisher.Draft(ctx)
	if err := errors.Join(proposalsErr, requestsErr, commentsErr, sharesErr, usersErr, draftErr); err != nil {
		return err
	}
	colleagues := slices.DeleteFunc(users, func(user model.User) bool { return user.Disabled || user.ID == r.User.ID })
	screen := admin.ItemReviewScreen{
		Item: id, Proposals: proposals, Requests: requests, Comments: comments, Shares: shares, Link: link,
		LatestSave: state.LatestSave(id), SendsMail: a.Mailer != nil,
		Colleagues: colleagues,
	}
	if len(changes) > 0 && state.Bin[id] == 0 {
		screen.Problems = draft.ProblemsOf(id)
	}
	return r.render(admin.ItemReview(screen))
}

// proposals describes changes to someone who may approve them.
func (a *App) proposals(r *request, state *model.State, changes []model.Change) ([]admin.Proposal, error) {
	writers, writersErr := a.Store.Writers(r.Context(), changes)
	parts, partsErr := a.Store.PartsOf(r.Context(), r.actor(), changes)
	proposals := make([]admin.Proposal, len(changes))
	for i, change := range changes {
		id := change.Item
		proposals[i] = admin.Proposal{
			Seen:      model.Seen{Change: change, Stamp: state.ReadinessStamp(id)},
			ItemDiff:  admin.NewItemDiff(state.Live, state.Drafts, id),
			Writers:   writers[id],
			AllOwn:    parts[id] == db.Whole,
			PartlyOwn: parts[id] == db.SomePart,
			Approved:  r.hasApproved(state, change),
		}
	}
	return proposals, errors.Join(writersErr, partsErr)
}

// reviewedItem is the item in the path.
// Whoever sees a change at review may comment on it and approve it, whatever its kind.
func (a *App) reviewedItem(r *request) (*model.State, model.ItemID, error) {
	id := model.ItemID(r.PathValue("item"))
	state, err := a.Store.State(r.Context())
	if err == nil && isUnknown(state, id) {
		err = db.ErrNotFound
	}
	return state, id, err
}

func (a *App) sharesOf(r *request, state *model.State, id model.ItemID) ([]admin.ListedShare, error) {
	shares, err := a.Store.Shares(r.Context(), id)
	listed := make([]admin.ListedShare, len(shares))
	for i, share := range shares {
		listed[i].Share = share
		_, listed[i].Behind, err = a.Store.SharedDrafts(r.Context(), state, share)
		if err != nil {
			return nil, err
		}
	}
	return listed, err
}
