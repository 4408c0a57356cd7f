package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db/model"
)

const selectUsers = `SELECT id, email, name, role, language, disabled, password_hash, totp_secret, passkey_handle,
	(SELECT count(*) FROM passkeys WHERE user_id = users.id),
	(SELECT count(*) FROM recovery_codes WHERE user_id = users.id),
	joined, writes_markdown, muted, (SELECT max(expires_at) FROM links WHERE user_id = users.id) FROM users `

func userColumns(u *model.User) []any {
	return []any{
		&u.ID, &u.Email, &u.Name, &u.Role, &u.Language, &u.Disabled, &u.PasswordHash, &u.TOTPSecret, &u.PasskeyHandle,
		&u.Passkeys, &u.RecoveryCodes, &u.Joined, &u.WritesMarkdown, fromJSON{&u.Muted}, millis{&u.LinkExpiresAt},
	}
}

// Users lists every user, by e-mail address.
func (s *Store) Users(ctx context.Context) ([]model.User, error) {
	return read(ctx, s, func(tx *tx) ([]model.User, error) {
		return all(tx, userColumns, selectUsers+`ORDER BY email`)
	})
}

// User returns the user with an id.
func (s *Store) User(ctx context.Context, id int64) (model.User, error) {
	return read(ctx, s, func(tx *tx) (model.User, error) { return tx.user(id) })
}

func (tx *tx) user(id int64) (model.User, error) {
	return one(tx, userColumns, selectUsers+`WHERE id = ?`, id)
}

// ErrStaleUser means that an account was reset, disabled or secured while its password was being checked.
var ErrStaleUser error = staleUser{}

type staleUser struct{}

func (s staleUser) Error() string { return s.Unwrap().Error() }
func (staleUser) Unwrap() error {
	return model.Say("This account was changed a moment ago. Sign in again.")
}

// stillAs refuses unless a user's way in is as it was when they were read.
func (tx *tx) stillAs(checked model.User) error {
	user, err := tx.user(checked.ID)
	changed := user.PasswordHash != checked.PasswordHash || user.HasSecondFactor() != checked.HasSecondFactor()
	if err == nil && (user.Disabled || changed) {
		return ErrStaleUser
	}
	return err
}

// UserByEmail returns the user with an address, in any letter case.
func (s *Store) UserByEmail(ctx context.Context, email string) (model.User, error) {
	return read(ctx, s, func(tx *tx) (model.User, error) {
		return one(tx, userColumns, selectUsers+`WHERE email = ?`, email)
	})
}

// UserByPasskeyHandle returns the user that an authenticator named.
func (s *Store) UserByPasskeyHandle(ctx context.Context, handle []byte) (model.User, error) {
	return read(ctx, s, func(tx *tx) (model.User, error) {
		return one(tx, userColumns, selectUsers+`WHERE passkey_handle = ?`, handle)
	})
}

// HasAdmin reports whether the site has an admin, be it one who has yet to use their link.
func (s *Store) HasAdmin(ctx context.Context) (bool, error) { return read(ctx, s, (*tx).hasAdmin) }

func (tx *tx) hasAdmin() (bool, error) {
	return one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM users WHERE role = ? AND NOT disabled)`, model.Admin)
}

// AddUser creates a user, who can sign in if PasswordHash is set.
func (s *Store) AddUser(ctx context.Context, actor model.Actor, user model.User) (added model.User, err error) {
	err = s.write(ctx, func(tx *tx) error {
		added, err = tx.addUser(actor, user)
		return err
	})
	return added, err
}

func (tx *tx) addUser(actor model.Actor, user model.User) (model.User, error) {
	if user.Language == "" {
		user.Language = model.English
	}
	id, err := one(tx, scalar[int64],
		`INSERT INTO users (email, name, role, language, password_hash, joined, created_at)
		VALUES (?1, ?2, ?3, ?4, ?5, ?5 != '', ?6)
		ON CONFLICT (email) DO NOTHING RETURNING id`,
		user.Email, user.Name, user.Role, user.Language, user.PasswordHash, tx.now.UnixMilli())
	if errors.Is(err, ErrNotFound) {
		return user, emailTaken(user.Email)
	} else if err != nil {
		return user, err
	}
	said := model.Say("role: %v", user.Role.Label())
	if err := tx.auditWith(actor, model.UserAdded, user.Email, string(user.Role), said); err != nil {
		return user, err
	}
	return tx.user(id)
}

// SetProfile changes what users choose for themselves.
func (s *Store) SetProfile(ctx context.Context, actor model.Actor, name string, language model.Lang) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.execOne(`UPDATE users SET name = ?, language = ? WHERE id = ?`, name, language, actor.UserID)
		if err != nil {
			return err
		}
		detail := fmt.Sprintf("name: %s, language: %s", name, language)
		said := model.Say("name: %s, language: %v", name, language.Name())
		return tx.auditWith(actor, model.UserChanged, actor.Name, detail, said)
	})
}

// SetWritesMarkdown remembers which way a user last chose to write bodies.
func (s *Store) SetWritesMarkdown(ctx context.Context, id int64, markdown bool) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`UPDATE users SET writes_markdown = ? WHERE id = ?`, markdown, id)
	})
}

// SetAccess changes a user's role, and disables or enables them.
func (s *Store) SetAccess(ctx context.Context, actor model.Actor, id int64, role model.Role, disabled bool) error {
	return s.write(ctx, func(tx *tx) error {
		user, err := tx.user(id)
		if err != nil {
			return err
		}
		if err := tx.exec(`UPDATE users SET role = ?, disabled = ? WHERE id = ?`, role, disabled, id); err != nil {
			return err
		}
		if user.Role == model.Admin && !user.Disabled && (disabled || role != model.Admin) {
			if err := tx.loseAdmin(user); err != nil {
				return err
			}
		}
		if disabled {
			if err := tx.endAccess(id); err != nil {
				return err
			}
		}
		if disabled || !role.Includes(model.Publisher) {
			err := tx.exec(`UPDATE schedules SET state = ? WHERE user_id = ? AND state = ?`,
				model.Paused, id, model.Waiting)
			if err != nil {
				return err
			}
		}
		action := model.UserChanged
		if disabled && !user.Disabled {
			action = model.UserDisabled
		} else if user.Disabled && !disabled {
			action = model.UserEnabled
		}
		detail := fmt.Sprintf("role: %s, disabled: %t", role, disabled)
		return tx.auditWith(actor, action, user.Email, detail, model.Say("role: %v", role.Label()))
	})
}

// SetEmail corrects a user's address. It voids their link, which may have gone to the wrong one.
func (s *Store) SetEmail(ctx context.Context, actor model.Actor, user model.User, email string) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.execOne(`UPDATE OR IGNORE users
			SET email = ?1, name = iif(joined, name, substr(?1, 1, instr(?1, '@') - 1)) WHERE id = ?2`,
			email, user.ID)
		if errors.Is(err, ErrNotFound) {
			return emailTaken(email)
		} else if err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM links WHERE user_id = ?`, user.ID); err != nil {
			return err
		}
		return tx.auditSaying(actor, model.UserChanged, email, model.Say("address before: %s", user.Email))
	})
}

// loseAdmin refuses to leave the site without an admin who can sign in, and voids the links that this one gave out.
func (tx *tx) loseAdmin(user model.User) error {
	remains, err := one(tx, scalar[bool],
		`SELECT EXISTS (SELECT 1 FROM users WHERE role = ? AND NOT disabled AND password_hash != '')`, model.Admin)
	if err != nil {
		return err
	}
	if !remains {
		return model.Say("%s is the last admin. Make someone else an admin first.", user.Email)
	}
	return tx.exec(`DELETE FROM links WHERE issuer_id = ?`, user.ID)
}

// endAccess ends a user's sign-ins, their tokens and the drafts that they have shared.
func (tx *tx) endAccess(id int64) error {
	if err := tx.endSignIns(id); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM tokens WHERE user_id = ?1; UPDATE shares SET hash = NULL WHERE user_id = ?1`, id)
}

// endSignIns also voids the links to the user's account.
func (tx *tx) endSignIns(id int64) error {
	return tx.exec(`DELETE FROM sign_ins WHERE user_id = ?1; DELETE FROM links WHERE user_id = ?1`, id)
}

// SetPassword changes a user's own password and ends all their sign-ins, unless the user is stale.
func (s *Store) SetPassword(ctx context.Context, user model.User, hash, address string) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.stillAs(user); err != nil {
			return err
		}
		return tx.setPassword(user.Actor(address), hash)
	})
}

func (tx *tx) setPassword(actor model.Actor, hash string) error {
	err := tx.execOne(`UPDATE users SET password_hash = ?, joined = 1 WHERE id = ?`, hash, actor.UserID)
	if err != nil {
		return err
	}
	if err := tx.endSignIns(actor.UserID); err != nil {
		return err
	}
	return tx.audit(actor, model.PasswordChanged, actor.Name, "")
}

// ResetUser removes a user's password and second factors and ends their access, leaving one link as the way in.
func (s *Store) ResetUser(ctx context.Context, actor model.Actor, user model.User, link Link) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.exec(`UPDATE users SET password_hash = '', totp_secret = '' WHERE id = ?1;
			DELETE FROM passkeys WHERE user_id = ?1; DELETE FROM recovery_codes WHERE user_id = ?1`, user.ID)
		if err != nil {
			return err
		}
		if err := tx.endAccess(user.ID); err != nil {
			return err
		}
		if err := tx.addLink(actor, link); err != nil {
			return err
		}
		return tx.audit(actor, model.UserReset, user.Email, "")
	})
}

func emailTaken(email string) error {
	return model.Say("%s already has an account. Reset it if they cannot sign in.", email)
}
