package db

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// selectShares picks those that work at the time in ?1.
const selectShares = `SELECT s.id, s.item_id, s.user_id, u.email, s.recipient, s.created_at, s.expires_at, s.seen_id
	FROM shares s JOIN users u ON u.id = s.user_id WHERE s.hash NOT NULL AND s.expires_at > ?1 `

const lastRevision = `(SELECT ifnull(max(id), 0) FROM revisions)`

func shareColumns(s *model.Share) []any {
	return []any{
		&s.ID, &s.Item, &s.UserID, &s.Sharer, &s.Recipient, millis{&s.CreatedAt}, millis{&s.ExpiresAt},
		&s.Seen,
	}
}

// AddShare stores a link to the draft of an item that is a page. It reads the share's Item, Recipient and Seen.
func (s *Store) AddShare(ctx context.Context, actor model.Actor, share model.Share, days int, hash string) error {
	id := share.Item
	if err := actor.MayVouch(); err != nil {
		return err
	}
	ifEmpty := model.Say("Say whom the link is for, so that you can tell it from others.")
	recipient, err := model.ReadName(share.Recipient, ifEmpty)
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
		err = tx.exec(`INSERT INTO shares (item_id, user_id, recipient, hash, created_at, expires_at, seen_id)
			VALUES (?, ?, ?, ?, ?, ?, min(?, `+lastRevision+`))`,
			id, actor.UserID, recipient, hash, tx.now.UnixMilli(), tx.now.AddDate(0, 0, days).UnixMilli(), share.Seen)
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

// endShares follows a deletion, so that no link comes back with the item.
func (tx *tx) endShares(id model.ItemID) error {
	return tx.exec(`UPDATE shares SET hash = NULL WHERE item_id = ? AND hash NOT NULL`, id)
}

// AdvanceShare lets a link show what tokens have saved, up to a revision that the actor has seen.
func (s *Store) AdvanceShare(
	ctx context.Context, actor model.Actor, item model.ItemID, id int64, seen model.RevisionID,
) error {
	if err := actor.MayVouch(); err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		err := tx.execOne(`UPDATE shares SET seen_id = min(?1, `+lastRevision+`)
			WHERE id = ?2 AND item_id = ?3 AND hash NOT NULL AND seen_id < ?1`, seen, id, item)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return tx.auditByID(actor, model.Shared, item)
	})
}

// SharedDrafts is a state's drafts, with a link's item and its files as they were before a token last wrote unseen.
// Its reader's comments reach assistants, and must not be able to talk one into copying another draft there.
func (s *Store) SharedDrafts(
	ctx context.Context, state *model.State, share model.Share,
) (drafts model.Snapshot, behind bool, err error) {
	drafts, err = read(ctx, s, func(tx *tx) (model.Snapshot, error) {
		drafts := maps.Clone(state.Drafts)
		itemIs, itemErr := tx.rewindUnseen(drafts, share.Seen, share.Item)
		filesAre, filesErr := tx.rewindUnseen(drafts, share.Seen, drafts.LibraryUsedBy(drafts.Item(share.Item))...)
		behind = itemIs || filesAre
		return drafts, errors.Join(itemErr, filesErr)
	})
	return drafts, behind, err
}

// rewindUnseen takes items back to before a token's first save that is neither seen nor live.
func (tx *tx) rewindUnseen(drafts model.Snapshot, seen model.RevisionID, ids ...model.ItemID) (bool, error) {
	unseen, err := all(tx, func(c *model.Change) []any { return []any{&c.Item, &c.To} },
		`SELECT item, ifnull((SELECT max(id) FROM revisions WHERE item_id = item AND id < first), 0) FROM (
			SELECT i.id AS item, min(r.id) AS first FROM items i JOIN revisions r ON r.item_id = i.id
			WHERE i.id IN (SELECT value FROM json_each(?)) AND r.id > max(?, ifnull(i.live_revision_id, 0))
				AND r.via != '' GROUP BY i.id)`,
		toJSON(append([]model.ItemID{}, ids...)), seen)
	if err != nil {
		return false, err
	}
	for _, change := range unseen {
		delete(drafts, change.Item)
	}
	earlier, err := tx.snapshotOf(revisionsOf(unseen))
	maps.Copy(drafts, earlier)
	return len(unseen) > 0, err
}
