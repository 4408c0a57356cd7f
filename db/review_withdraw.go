package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// WithdrawRequest takes a request back, if it is still there. The item stays held.
func (s *Store) WithdrawRequest(ctx context.Context, actor model.Actor, item model.ItemID, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.execOne(`DELETE FROM review_requests WHERE id = ? AND item_id = ?`, id, item)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return tx.auditByID(actor, model.ReviewWithdrawn, item)
	})
}
