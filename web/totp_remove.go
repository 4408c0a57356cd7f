package web

func (a *App) removeTOTP(r *request) error {
	if err := a.Store.SetTOTP(r.Context(), r.actor(), "", 0); err != nil {
		return err
	}
	return a.factorRemoved(r)
}
