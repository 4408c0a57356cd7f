package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// refuseIfKeptBack is for a button that would overrule a hold or a schedule which its screen did not show.
func (r *request) refuseIfKeptBack(state *model.State, id model.ItemID) error {
	if r.PostForm.Has(admin.ShownField) && state.KeptBackSince(id, r.PostForm.Get(admin.ShownField)) {
		return state.SayKeptBack(id)
	}
	return nil
}

func (a *App) setReadiness(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	if state.Head(id) == 0 && !id.Fixed() {
		return db.ErrNotFound
	}
	var said model.Message
	switch model.Readiness(r.PostForm.Get("state")) {
	case model.ReadinessHeld:
		said = model.Say("Marked as not ready. No publish takes it until someone marks it ready.")
		if state.Readiness(id) == model.ReadinessScheduled {
			said = model.Say("Taken out of the schedule, and marked as not ready.")
		}
		err = a.Store.Hold(r.Context(), r.actor(), id)
	case model.ReadinessReady:
		said = model.Say("Marked as ready. Its changes go out with the next publish.")
		if err = r.refuseIfKeptBack(state, id); err == nil {
			err = a.Store.MarkReady(r.Context(), r.actor(), model.Change{Item: id, To: revisionIn(r.PostForm, "from")})
		}
	default:
		err = unreadableForm()
	}
	if err != nil {
		return err
	}
	return r.done(said, admin.ItemURL(id))
}

// doneWith is done, followed by when the item's change will go out.
func (a *App) doneWith(r *request, id model.ItemID, said model.Message, target string) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	switch readiness := state.Readiness(id); {
	case readiness == model.ReadinessScheduled:
		said = model.Say("%v What was scheduled still goes out at its time.", said)
	case !state.Changed(id):
	case readiness == model.ReadinessHeld:
		said = model.Say("%v It is marked as not ready, so the live site stays as it is until someone ticks it at review.", said)
	default:
		said = model.Say("%v The live site follows with the next publish.", said)
	}
	return r.done(said, target)
}
