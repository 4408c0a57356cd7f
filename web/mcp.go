package web

func (a *App) serveMCP(r *request) error {
	a.desk.Handler(r.tokenActor).ServeHTTP(r.w, r.Request)
	return nil
}
