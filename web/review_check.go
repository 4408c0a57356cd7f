package web

// checkReview gives the review's script the checks for what is ticked now.
func (a *App) checkReview(r *request) error {
	rows, err := r.reviewRows()
	if err != nil {
		return err
	}
	if err := a.Store.CheckSeen(r.Context(), rows.seen()); err != nil {
		return r.reviewAgain(err)
	}
	screen, err := a.reviewScreen(r, rows)
	if err != nil {
		return r.reviewAgain(err)
	}
	return r.sendRegions(autosaveAnswer{}, screen.CheckRegions())
}
