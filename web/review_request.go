package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) askForReview(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	reviewer, note := r.id("reviewer"), r.PostForm.Get(admin.RequestNoteField)
	if err := a.Store.AskForReview(r.Context(), r.actor(), id, reviewer, note); err != nil {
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
	if err := a.Store.WithdrawRequest(r.Context(), r.actor(), id, r.id("id")); err != nil {
		return err
	}
	return r.done(model.Say("The request is withdrawn."), admin.ItemReviewURL(id))
}
