package db

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Link lets its holder set a user's password once. With no UserID it creates the first admin.
type Link struct {
	TokenHash string
	UserID    int64
	ExpiresAt time.Time
}

// AddLink stores a link in place of any earlier one for the same purpose.
func (s *Store) AddLink(ctx context.Context, issuer model.Actor, link Link) error {
	return s.write(ctx, func(tx *tx) error { return tx.addLink(issuer, link) })
}

func (tx *tx) addLink(issuer model.Actor, link Link) error {
	err := tx.exec(`DELETE FROM links WHERE user_id IS ? OR expires_at <= ?`, nullable(link.UserID), tx.now.UnixMilli())
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO links VALUES (?, ?, ?, ?)`,
		link.TokenHash, nullable(link.UserID), nullable(issuer.UserID), link.ExpiresAt.UnixMilli())
}

// AddTwinLink gives a user's link a second token, with the same issuer and end. Using either spends both.
func (s *Store) AddTwinLink(ctx context.Context, userID int64, tokenHash string) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`INSERT INTO links SELECT ?, user_id, issuer_id, expires_at FROM links
			WHERE user_id = ? AND issuer_id NOT NULL AND expires_at > ? LIMIT 1`, tokenHash, userID, tx.now.UnixMilli())
	})
}

// LinkIssuer returns the admin who made a user's link.
func (s *Store) LinkIssuer(ctx context.Context, userID int64) (model.User, error) {
	return read(ctx, s, func(tx *tx) (model.User, error) {
		return one(tx, userColumns, selectUsers+`WHERE id = (SELECT issuer_id FROM links WHERE user_id = ?)`, userID)
	})
}

// LinkUser returns whom a link is for: the zero User for the first admin, and ErrNotFound if it no longer works.
func (s *Store) LinkUser(ctx context.Context, tokenHash string) (model.User, error) {
	return read(ctx, s, func(tx *tx) (model.User, error) { return tx.linkUser(tokenHash) })
}

func (tx *tx) linkUser(tokenHash string) (model.User, error) {
	id, err := one(tx, scalar[int64], `SELECT ifnull(user_id, 0) FROM links WHERE token_hash = ? AND expires_at > ?`,
		tokenHash, tx.now.UnixMilli())
	if err != nil {
		return model.User{}, err
	}
	if id != 0 {
		return one(tx, userColumns, selectUsers+`WHERE id = ? AND NOT disabled`, id)
	}
	exists, err := tx.hasAdmin()
	if err == nil && exists {
		err = ErrNotFound
	}
	return model.User{}, err
}

// UseLink spends a link, giving its user the name, language and password hash of chosen.
// The first admin also gets its address.
func (s *Store) UseLink(
	ctx context.Context, tokenHash string, chosen model.User, address string,
) (user model.User, err error) {
	err = s.write(ctx, func(tx *tx) error {
		user, err = tx.linkUser(tokenHash)
		if err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM links WHERE token_hash = ?`, tokenHash); err != nil {
			return err
		}
		if user.ID == 0 {
			chosen.Role = model.Admin
			user, err = tx.addUser(chosen.Actor(address), chosen)
			return err
		}
		err = tx.exec(`UPDATE users SET name = ?, language = ? WHERE id = ?`, chosen.Name, chosen.Language, user.ID)
		if err != nil {
			return err
		}
		user.Name = chosen.Name
		user.Language = chosen.Language
		user.PasswordHash = chosen.PasswordHash
		return tx.setPassword(user.Actor(address), chosen.PasswordHash)
	})
	return user, err
}
