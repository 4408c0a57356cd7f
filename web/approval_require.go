package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

func (a *App) requireApproval(r *request) error {
	required := r.PostForm.Has("required")
	if err := a.Store.RequireApproval(r.Context(), r.actor(), required); err != nil {
		return err
	}
	state, stateErr := a.Store.State(r.Context())
	schedules, schedulesErr := a.Store.Schedules(r.Context())
	if err := errors.Join(stateErr, schedulesErr); err != nil {
		return err
	}
	said := model.Say("Changes no longer need an approval.")
	if required {
		said = model.Say("Every change now needs a second person's approval.")
	}
	if slices.ContainsFunc(schedules, state.AwaitsApproval) {
		said = model.Sentences(said, model.Say("That includes what is scheduled already, which Overview lists."))
	}
	return r.done(said, "/users")
}
