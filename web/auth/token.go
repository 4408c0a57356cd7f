package auth

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// TokenPrefix starts every token, so that people and secret scanners know one when they see it.
const TokenPrefix = "imprint_"

// maxTokenDays is the longest that a token with an expiry lasts.
const maxTokenDays = 3650

// AddToken makes a token, and returns its secret. With zero days it never expires.
func (a *Accounts) AddToken(
	ctx context.Context, actor model.Actor, owner model.User, name string, days int,
) (string, error) {
	name, err := model.ReadName(name, model.Say("Name the token after what will use it. History shows that name."))
	switch {
	case err != nil:
		return "", err
	case owner.Disabled:
		return "", model.Say("%s is disabled. Enable the account first.", owner.Email)
	case days < 0 || days > maxTokenDays:
		return "", model.Say("Give a number of days from 1 to %d, or none for a token that never expires.", maxTokenDays)
	}
	token := model.Token{Name: name}
	if days > 0 {
		token.ExpiresAt = a.store.Now().AddDate(0, 0, days)
	}
	secret, hash := newToken()
	return TokenPrefix + secret, a.store.AddToken(ctx, actor, owner, token, hash)
}

// BadToken is the refusal of a token that is missing, unknown or expired.
type BadToken struct{ model.Message }

// Unwrap lets the refusal be shown like any other Message.
func (b BadToken) Unwrap() error { return b.Message }

// Bearer returns whom a token acts as, and notes its use.
func (a *Accounts) Bearer(ctx context.Context, secret, address string) (model.Actor, error) {
	token, err := a.store.TokenByHash(ctx, hashToken(strings.TrimPrefix(secret, TokenPrefix)))
	now := a.store.Now()
	switch {
	case errors.Is(err, db.ErrNotFound):
		return model.Actor{}, BadToken{model.Say("This token is unknown, or has been revoked. Make a new one under Your account.")}
	case err != nil:
		return model.Actor{}, err
	case token.Expired(now):
		day := token.ExpiresAt.Format(time.DateOnly)
		return model.Actor{}, BadToken{model.Say("This token expired on %s. Make a new one under Your account.", day)}
	}
	owner, err := a.store.User(ctx, token.UserID)
	if err != nil {
		return model.Actor{}, err
	}
	mustEnrol, err := a.MustEnrol(ctx, owner)
	if err != nil {
		return model.Actor{}, err
	}
	if mustEnrol {
		return model.Actor{}, model.Forbidden{Message: model.Say("This site requires a second factor. The token works again once %s has added one.", owner.Email)}
	}
	if now.Sub(token.UsedAt).Abs() >= time.Minute || token.UsedFrom != address {
		_ = a.store.NoteTokenUse(ctx, token.ID, address) // A full disk must not keep anyone from reading.
	}
	return owner.Through(token.Name, address), nil
}
