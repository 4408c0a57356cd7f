package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) choosePruning(r *request) error {
	on := r.PostForm.Get("pruning") == "on"
	if err := a.Publisher.ChooseDailyPrune(r.Context(), r.actor(), on); err != nil {
		return err
	}
	said := model.Say("Daily pruning is off.")
	if on {
		said = model.Say("Daily pruning is on.")
	}
	return r.done(said, localURL(r.cameFrom().Path))
}
