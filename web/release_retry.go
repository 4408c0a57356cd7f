package web

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/publish"
)

// retryDelivery waits only briefly, since someone is watching and can press again.
func (a *App) retryDelivery(r *request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 20*time.Second)
	defer cancel()
	if err := a.Publisher.Redeliver(ctx); err != nil {
		return publish.Explain(err)
	}
	return r.redirect("/releases")
}
