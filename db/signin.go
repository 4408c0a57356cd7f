package db

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const selectSignIns = `SELECT id, user_id, complete, created_at, seen_at, confirmed_at, address, browser FROM sign_ins `

func signInColumns(s *model.SignIn) []any {
	return []any{
		&s.ID, &s.UserID, &s.Complete, millis{&s.CreatedAt}, millis{&s.SeenAt}, millis{&s.ConfirmedAt},
		&s.Address, &s.Browser,
	}
}

// AddSignIn stores a sign-in unless its user is stale, and drops the ones made before oldest.
func (s *Store) AddSignIn(
	ctx context.Context, user model.User, tokenHash string, signIn model.SignIn, oldest time.Time,
) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.stillAs(user); err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM sign_ins WHERE created_at < ?`, oldest.UnixMilli()); err != nil {
			return err
		}
		err := tx.exec(`INSERT INTO sign_ins
			(token_hash, user_id, complete, created_at, seen_at, confirmed_at, address, browser)
			VALUES (?1, ?2, ?3, ?4, ?4, ?4, ?5, ?6)`,
			tokenHash, user.ID, signIn.Complete, tx.now.UnixMilli(), signIn.Address, signIn.Browser)
		if err != nil || !signIn.Complete {
			return err
		}
		return tx.audit(user.Actor(signIn.Address), model.SignedIn, user.Email, signIn.Browser)
	})
}

// SignInByToken returns the sign-in with a token, expired or not.
func (s *Store) SignInByToken(ctx context.Context, tokenHash string) (model.SignIn, error) {
	return read(ctx, s, func(tx *tx) (model.SignIn, error) {
		return one(tx, signInColumns, selectSignIns+`WHERE token_hash = ?`, tokenHash)
	})
}

// SignIns lists a user's complete sign-ins, the most recently used first.
func (s *Store) SignIns(ctx context.Context, userID int64) ([]model.SignIn, error) {
	return read(ctx, s, func(tx *tx) ([]model.SignIn, error) {
		return all(tx, signInColumns, selectSignIns+`WHERE user_id = ? AND complete ORDER BY seen_at DESC`, userID)
	})
}

// TouchSignIn notes that a sign-in is in use, and whether its password was just typed again.
func (s *Store) TouchSignIn(ctx context.Context, id int64, confirmed bool) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE sign_ins SET seen_at = ?1, confirmed_at = iif(?2, ?1, confirmed_at) WHERE id = ?3`,
			tx.now.UnixMilli(), confirmed, id)
	})
}

// EndOtherSignIns ends all of a user's sign-ins but one.
func (s *Store) EndOtherSignIns(ctx context.Context, kept model.SignIn) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`DELETE FROM sign_ins WHERE user_id = ? AND id != ?`, kept.UserID, kept.ID)
	})
}

// EndSignIn ends one of the actor's own sign-ins.
func (s *Store) EndSignIn(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		ended, err := all(tx, scalar[bool], `DELETE FROM sign_ins WHERE id = ? AND user_id = ? RETURNING complete`,
			id, actor.UserID)
		if err != nil || len(ended) == 0 || !ended[0] {
			return err
		}
		return tx.audit(actor, model.SignedOut, actor.Name, "")
	})
}
