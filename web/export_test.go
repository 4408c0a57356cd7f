package web

// Patterns lists the route table, so that a test can try all of it.
func (a *App) Patterns() (patterns []string) {
	for _, route := range a.routes() {
		patterns = append(patterns, route.Pattern)
	}
	return patterns
}
