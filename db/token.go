package db

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const selectTokens = `SELECT t.id, t.user_id, u.email, t.name, t.created_at, t.expires_at, t.used_at, t.used_from
	FROM tokens t JOIN users u ON u.id = t.user_id `

func tokenColumns(t *model.Token) []any {
	return []any{
		&t.ID, &t.UserID, &t.Owner, &t.Name, millis{&t.CreatedAt}, millis{&t.ExpiresAt},
		millis{&t.UsedAt}, &t.UsedFrom,
	}
}

// AddToken stores a token for a user who is still as they were read.
func (s *Store) AddToken(
	ctx context.Context, actor model.Actor, owner model.User, token model.Token, hash string,
) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.stillAs(owner); err != nil {
			return err
		}
		count, err := one(tx, scalar[int], `SELECT count(*) FROM tokens WHERE user_id = ?`, owner.ID)
		if err != nil {
			return err
		}
		if count >= model.MaxTokens {
			return model.Say("You have as many tokens as one person can (%d). Revoke one first.", model.MaxTokens)
		}
		err = tx.execOne(`INSERT OR IGNORE INTO tokens (user_id, name, hash, created_at, expires_at)
			VALUES (?, ?, ?, ?, ?)`,
			owner.ID, token.Name, hash, tx.now.UnixMilli(), millisOrNull(token.ExpiresAt))
		if errors.Is(err, ErrNotFound) {
			return model.Say("There is a token called “%s” already. Choose another name, or revoke that one first.", token.Name)
		} else if err != nil {
			return err
		}
		return tx.audit(actor, model.TokenAdded, owner.Email, token.Name)
	})
}

func millisOrNull(at time.Time) any {
	if at.IsZero() {
		return nil
	}
	return at.UnixMilli()
}

// Tokens lists one user's, or with zero everyone's, oldest first.
func (s *Store) Tokens(ctx context.Context, userID int64) ([]model.Token, error) {
	return read(ctx, s, func(tx *tx) ([]model.Token, error) {
		return all(tx, tokenColumns, selectTokens+`WHERE ? IN (0, t.user_id) ORDER BY t.id`, userID)
	})
}

// TokenByHash finds a token, expired or not.
func (s *Store) TokenByHash(ctx context.Context, hash string) (model.Token, error) {
	return read(ctx, s, func(tx *tx) (model.Token, error) {
		return one(tx, tokenColumns, selectTokens+`WHERE t.hash = ?`, hash)
	})
}

// NoteTokenUse records that a token has just been used, and from where.
func (s *Store) NoteTokenUse(ctx context.Context, id int64, address string) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE tokens SET used_at = ?, used_from = ? WHERE id = ?`, tx.now.UnixMilli(), address, id)
	})
}

// RevokeToken removes one of the actor's own tokens. The command line may remove anyone's.
func (s *Store) RevokeToken(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		token, err := one(tx, tokenColumns, selectTokens+`WHERE t.id = ? AND ? IN (0, t.user_id)`, id, actor.UserID)
		if err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM tokens WHERE id = ?`, id); err != nil {
			return err
		}
		return tx.audit(actor, model.TokenRevoked, token.Owner, token.Name)
	})
}
