package db

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// selectShares picks those that work at the time in ?1.
const selectShares = `SELECT s.id, s.item_id, s.user_id, u.email, s.recipient, s.created_at, s.expires_at
	FROM shares s JOIN users u ON u.id = s.user_id WHERE s.hash NOT NULL AND s.expires_at > ?1 `

func shareColumns(s *model.Share) []any {
	return []any{&s.ID, &s.Item, &s.UserID, &s.Sharer, &s.Recipient, millis{&s.CreatedAt}, millis{&s.ExpiresAt}}
}

// AddShare stores a link to the draft of an item that is a page.
func (s *Store) AddShare(ctx context.Context, actor model.Actor, id model.ItemID, recipient string, days int, hash string) error {
	if err := actor.MayVouch(); err != nil {
		return err
	}
	recipient, err := model.ReadName(recipient, model.Say("Say whom the link is for, so that you can tell it from others."))
	if err != nil {
		return err
	}
	if !slices.Contains(model.ShareDays(), days) {
		return model.Say("Choose one of the options.")
	}
	return s.write(ctx, func(tx *tx) error {
		draft, err := tx.draft(id)
		if err != nil {
			return err
		}
		if draft.Deleted || !id.Kind().HasPage() {
			return model.Say("“%v” has no page, so there is nothing to share.", draft.Item.Called())
		}
		err = tx.exec(`INSERT INTO shares (item_id, user_id, recipient, hash, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)`,
			id, actor.UserID, recipient, hash, tx.now.UnixMilli(), tx.now.AddDate(0, 0, days).UnixMilli())
		if err != nil {
			return err
		}
		return tx.auditWith(actor, model.Shared, draft.Item.Key(), string(id), model.Say("for %s", recipient))
	})
}

// Shares lists an item's links that still work.
func (s *Store) Shares(ctx context.Context, id model.ItemID) ([]model.Share, error) {
	return read(ctx, s, func(tx *tx) ([]model.Share, error) {
		return all(tx, shareColumns, selectShares+`AND s.item_id = ?2 ORDER BY s.id`, tx.now.UnixMilli(), id)
	})
}

// ShareByHash finds a link that still works.
func (s *Store) ShareByHash(ctx context.Context, hash string) (model.Share, error) {
	return read(ctx, s, func(tx *tx) (model.Share, error) {
		return one(tx, shareColumns, selectShares+`AND s.hash = ?2`, tx.now.UnixMilli(), hash)
	})
}

// RevokeShare ends a link, whoever made it, unless it has ended already.
func (s *Store) RevokeShare(ctx context.Context, actor model.Actor, item model.ItemID, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.execOne(`UPDATE shares SET hash = NULL WHERE id = ? AND item_id = ? AND hash NOT NULL`, id, item)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return tx.auditByID(actor, model.ShareRevoked, item)
	})
}
