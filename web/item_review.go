package web

import (
	"errors"
	"fmt"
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
	shares, sharesErr := a.Store.Shares(ctx, id)
	users, usersErr := a.Store.Users(ctx)
	draft, draftErr := a.Publisher.Draft(ctx)
	if err := errors.Join(proposalsErr, requestsErr, commentsErr, sharesErr, usersErr, draftErr); err != nil {
		return err
	}
	screen := admin.ItemReviewScreen{
		Item: id, Proposals: proposals, Requests: requests, Comments: comments, Shares: shares, Link: link, SendsMail: a.Mailer != nil,
		Colleagues: slices.DeleteFunc(users, func(user model.User) bool { return user.Disabled || user.ID == r.User.ID }),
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
			Seen: model.Seen{Change: change, Stamp: state.ReadinessStamp(id)}, ItemDiff: admin.NewItemDiff(state.Live, state.Drafts, id),
			Writers: writers[id], AllOwn: parts[id] == db.Whole, PartlyOwn: parts[id] == db.SomePart,
			Approved: slices.ContainsFunc(state.Approvals(change), func(v model.Verdict) bool { return v.UserID == r.User.ID }),
		}
	}
	return proposals, errors.Join(writersErr, partsErr)
}

func (a *App) askForReview(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if err := a.Store.AskForReview(r.Context(), r.actor(), id, int64(r.number("reviewer")), r.PostForm.Get(admin.RequestNoteField)); err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	said := model.Say("Your colleague will find it on Overview. It stays back meanwhile.")
	if len(state.Scheduled[id]) > 0 {
		said = model.Say("Your colleague will find it on Overview. What was scheduled still goes out at its time.")
	}
	return r.done(said, admin.ItemReviewURL(id))
}

func (a *App) withdrawRequest(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if err := a.Store.WithdrawRequest(r.Context(), r.actor(), id, int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("The request is withdrawn."), admin.ItemReviewURL(id))
}

// readSeen reads a change as a screen wrote it.
func readSeen(value string) (seen model.Seen, err error) {
	if _, err := fmt.Sscan(value, &seen.Item, &seen.From, &seen.To, &seen.Stamp); err != nil {
		return seen, unreadableForm()
	}
	return seen, nil
}

func (r *request) allSeen(name string) ([]model.Seen, error) {
	var all []model.Seen
	for _, value := range r.PostForm[name] {
		seen, err := readSeen(value)
		if err != nil {
			return nil, err
		}
		all = append(all, seen)
	}
	return all, nil
}

// giveVerdict is about the item, and an approval also about the images and files that were shown with it.
func (a *App) giveVerdict(r *request) error {
	_, id, err := a.reviewedItem(r)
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
		return a.doneWith(r, id, model.Say("You have approved this text."), back)
	case admin.AskForChanges:
		if err := a.Store.AskForChanges(ctx, r.actor(), seen[0].Change, note); err != nil {
			return err
		}
		return a.doneWith(r, id, model.Say("You have asked for changes."), back)
	case admin.MarkReady:
		if err := a.markSeenReady(r, seen); err != nil {
			return err
		}
		return a.doneWith(r, id, model.Say("Marked as ready."), back)
	}
	return unreadableForm()
}

// markSeenReady leaves an image or a file in its schedule.
func (a *App) markSeenReady(r *request, seen []model.Seen) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	var held []model.Change
	for _, each := range seen {
		if err := refuseIfKeptBack(state, each.Item, each.Stamp); err != nil {
			return err
		}
		if state.ChosenReadiness(each.Item) == model.ReadinessHeld {
			held = append(held, each.Change)
		}
	}
	return a.Store.MarkOnlyReady(r.Context(), r.actor(), held...)
}
