package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// changeFactors runs a change to the actor's second factors, and logs it.
func (s *Store) changeFactors(
	ctx context.Context, actor model.Actor, detail model.Message, change func(*tx) error,
) error {
	return s.write(ctx, func(tx *tx) error {
		if err := change(tx); err != nil {
			return err
		}
		// With no second factor left there is nothing to recover.
		err := tx.exec(`DELETE FROM recovery_codes WHERE user_id = ?1
			AND (SELECT totp_secret FROM users WHERE id = ?1) = ''
			AND NOT EXISTS (SELECT 1 FROM passkeys WHERE user_id = ?1)`,
			actor.UserID)
		if err != nil {
			return err
		}
		return tx.auditSaying(actor, model.SecondFactorChanged, actor.Name, detail)
	})
}

// SetTOTP sets the actor's authenticator secret, with the time step of the code that proved it.
// An empty secret removes it.
func (s *Store) SetTOTP(ctx context.Context, actor model.Actor, secret string, step int64) error {
	detail := model.Say("TOTP added")
	if secret == "" {
		detail = model.Say("TOTP removed")
	}
	return s.changeFactors(ctx, actor, detail, func(tx *tx) error {
		return tx.execOne(`UPDATE users SET totp_secret = ?, totp_step = ? WHERE id = ?`, secret, step, actor.UserID)
	})
}

// SpendTOTP uses up a time step. It returns ErrNotFound if that one or a later one is spent.
func (s *Store) SpendTOTP(ctx context.Context, userID, step int64) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`UPDATE users SET totp_step = ?1 WHERE id = ?2 AND totp_step < ?1`, step, userID)
	})
}

// SetRecoveryCodes replaces the actor's recovery codes.
func (s *Store) SetRecoveryCodes(ctx context.Context, actor model.Actor, hashes []string) error {
	return s.changeFactors(ctx, actor, model.Say("recovery codes replaced"), func(tx *tx) error {
		if err := tx.exec(`DELETE FROM recovery_codes WHERE user_id = ?`, actor.UserID); err != nil {
			return err
		}
		return tx.exec(`INSERT INTO recovery_codes SELECT ?, value FROM json_each(?)`, actor.UserID, toJSON(hashes))
	})
}

// SpendRecoveryCode uses up a code, or returns ErrNotFound.
func (s *Store) SpendRecoveryCode(ctx context.Context, actor model.Actor, hash string) error {
	return s.changeFactors(ctx, actor, model.Say("recovery code used"), func(tx *tx) error {
		return tx.execOne(`DELETE FROM recovery_codes WHERE user_id = ? AND code_hash = ?`, actor.UserID, hash)
	})
}

// Passkeys lists a user's passkeys, oldest first.
func (s *Store) Passkeys(ctx context.Context, userID int64) ([]model.Passkey, error) {
	return read(ctx, s, func(tx *tx) ([]model.Passkey, error) {
		columns := func(p *model.Passkey) []any { return []any{&p.ID, &p.Name, &p.Credential, millis{&p.CreatedAt}} }
		return all(tx, columns,
			`SELECT id, name, credential, created_at FROM passkeys WHERE user_id = ? ORDER BY id`, userID)
	})
}

// AddPasskey gives the actor a passkey.
func (s *Store) AddPasskey(ctx context.Context, actor model.Actor, passkey model.Passkey) error {
	return s.changeFactors(ctx, actor, model.Say("passkey added"), func(tx *tx) error {
		return tx.exec(`INSERT INTO passkeys (user_id, name, credential, created_at) VALUES (?, ?, ?, ?)`,
			actor.UserID, passkey.Name, string(passkey.Credential), tx.now.UnixMilli())
	})
}

// UpdatePasskey stores a passkey's new signature count.
func (s *Store) UpdatePasskey(ctx context.Context, passkey model.Passkey) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`UPDATE passkeys SET credential = ? WHERE id = ?`, string(passkey.Credential), passkey.ID)
	})
}

// RemovePasskey removes one of the actor's passkeys.
func (s *Store) RemovePasskey(ctx context.Context, actor model.Actor, id int64) error {
	return s.changeFactors(ctx, actor, model.Say("passkey removed"), func(tx *tx) error {
		return tx.execOne(`DELETE FROM passkeys WHERE id = ? AND user_id = ?`, id, actor.UserID)
	})
}

// RequireSecondFactor says whether every user must have one.
func (s *Store) RequireSecondFactor(ctx context.Context, actor model.Actor, required bool) error {
	value, detail := requirement(required)
	return s.write(ctx, func(tx *tx) error {
		if err := tx.setOption(SecondFactorRequired, value); err != nil {
			return err
		}
		return tx.auditSaying(actor, model.SecondFactorChanged, "*", detail)
	})
}
