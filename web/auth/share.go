package auth

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// SharePath, with a secret after it, is where a shared draft is.
const SharePath = "/shared/"

// Share makes a link to an item's draft.
func (a *Accounts) Share(ctx context.Context, actor model.Actor, share model.Share, days int) (string, error) {
	secret, hash := newToken()
	return a.adminURL + SharePath + secret, a.store.AddShare(ctx, actor, share, days, hash)
}

// SharedBy returns the share that a link's secret opens, or db.ErrNotFound.
func (a *Accounts) SharedBy(ctx context.Context, secret string) (model.Share, error) {
	return a.store.ShareByHash(ctx, hashToken(secret))
}
