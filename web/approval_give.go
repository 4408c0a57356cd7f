package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// showApprovals lists the changes that lack an approval which the user can give.
// An import then needs no screen for each.
func (a *App) showApprovals(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	changes := slices.DeleteFunc(state.Changes(), func(change model.Change) bool {
		return !state.LacksApproval(change.Item) || r.hasApproved(state, change)
	})
	parts, err := a.Store.PartsOf(r.Context(), r.actor(), changes)
	if err != nil {
		return err
	}
	changes = slices.DeleteFunc(changes, func(change model.Change) bool { return parts[change.Item] == db.Whole })
	changes, pager := pageOf(r, changes)
	proposals, err := a.proposals(r, state, changes)
	if err != nil {
		return err
	}
	return r.render(admin.Approvals(proposals, pager))
}

func (r *request) hasApproved(state *model.State, change model.Change) bool {
	return slices.ContainsFunc(state.Approvals(change), func(v model.Verdict) bool { return v.UserID == r.User.ID })
}

func (a *App) approveTicked(r *request) error {
	ticked, err := r.allSeen(admin.ApprovedField)
	if err != nil {
		return err
	}
	if len(ticked) == 0 {
		return model.Say("Tick the changes that you have read and approve.")
	}
	if err := a.Store.Approve(r.Context(), r.actor(), ticked, "", false); err != nil {
		return err
	}
	return r.done(model.Say("Approved: %d.", len(ticked)), admin.ApprovalsURL)
}
