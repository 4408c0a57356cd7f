package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) setReadiness(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	return a.mark(r, r.PostForm.Get("state"), r.seenDraft(id))
}

// mark carries out a choice of readiness, made on a screen that showed what is in seen.
func (a *App) mark(r *request, choice string, seen model.Seen) error {
	id := seen.Item
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	if isUnknown(state, id) {
		return db.ErrNotFound
	}
	var said model.Message
	switch model.Readiness(choice) {
	case model.ReadinessHeld:
		said = model.Say("Marked as not ready. No publish takes it until someone marks it ready.")
		if len(state.Scheduled[id]) > 0 {
			said = model.Say("Taken out of the schedule, and marked as not ready.")
		}
		err = a.Store.Hold(r.Context(), r.actor(), id)
	case admin.HoldLaterEdits:
		said = model.Say("Later edits stay back until someone marks them ready.")
		err = a.Store.HoldLaterEdits(r.Context(), r.actor(), id)
	case model.ReadinessReady:
		said = model.Say("Marked as ready. Its changes go out with the next publish.")
		if state.Readiness(id) == model.ReadinessEmbargoed {
			said = model.Say("Marked as ready. It goes out with the first publish after its embargo.")
		}
		if state.LacksApproval(id) {
			said = model.Say("Marked as ready. It still needs a second person's approval.")
		}
		err = db.RefuseIfKeptBack(state, id, seen.Stamp)
		if err == nil {
			err = a.Store.MarkReady(r.Context(), r.actor(), seen.Change)
		}
	default:
		err = unreadableForm()
	}
	if err != nil {
		return err
	}
	return r.done(said, r.backOr(admin.ItemURL(id)))
}

// doneWith is done, followed by when the item's change will go out.
func (a *App) doneWith(r *request, id model.ItemID, said model.Message, target string) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	switch readiness := state.Readiness(id); {
	case len(state.Scheduled[id]) > 0:
		said = model.Say("%v What was scheduled still goes out at its time.", said)
	case !state.Changed(id):
	case readiness == model.ReadinessEmbargoed:
		said = model.Sentences(said, state.SayEmbargo(id, state.Embargoes[id]))
	case readiness == model.ReadinessUnapproved:
		said = model.Say("%v It needs a second person's approval before it can go out.", said)
	case readiness == model.ReadinessHeld:
		said = model.Say("%v It is marked as not ready, so the live site stays as it is until someone ticks it at review.", said)
	default:
		said = model.Say("%v The live site follows with the next publish.", said)
	}
	return r.done(said, target)
}
