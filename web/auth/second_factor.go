package auth

import (
	"context"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// FactorRequired reports whether the site asks a second factor of everyone.
func (a *Accounts) FactorRequired(ctx context.Context) (bool, error) {
	required, err := a.store.Option(ctx, db.SecondFactorRequired)
	return required != "", err
}

// MustEnrol reports whether a user, and their tokens, can do nothing until they add a second factor.
func (a *Accounts) MustEnrol(ctx context.Context, user model.User) (bool, error) {
	if user.HasSecondFactor() {
		return false, nil
	}
	return a.FactorRequired(ctx)
}
