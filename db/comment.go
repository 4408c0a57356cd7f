package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// AddComment stores a user's comment, or their reply to one, which opens its thread again.
func (s *Store) AddComment(ctx context.Context, actor model.Actor, comment model.Comment) error {
	comment.Author, comment.Share = actor.Name, 0
	return s.write(ctx, func(tx *tx) error {
		if comment.ReplyTo != 0 {
			err := tx.execOne(`UPDATE comments SET resolved_by = '' WHERE id = ? AND item_id = ? AND reply_to IS NULL`,
				comment.ReplyTo, comment.Item)
			if err != nil {
				return err
			}
		}
		_, err := tx.addComment(actor, comment)
		return err
	})
}

// AddReadersComment stores a comment from the reader of a share, and tells whoever made that.
func (s *Store) AddReadersComment(ctx context.Context, share model.Share, comment model.Comment, address string) error {
	name, err := model.ReadName(comment.Author, model.Say("Type your name, so that the authors know who is writing."))
	if err != nil {
		return err
	}
	comment.Item = share.Item
	comment.Share = share.ID
	comment.Author = name
	comment.ReplyTo = 0
	return s.write(ctx, func(tx *tx) error {
		count, err := one(tx, scalar[int], `SELECT count(*) FROM comments WHERE item_id = ? AND share_id = ?`,
			share.Item, share.ID)
		if err != nil {
			return err
		}
		if count >= model.MaxShareComments {
			return model.Say("This link has taken as many comments as it can (%d). Ask for a new link.", model.MaxShareComments)
		}
		// The name that a reader types could be anyone's, so the log has the link's.
		reader := model.Actor{Name: model.ShareReader, Via: share.Recipient, Address: address}
		added, err := tx.addComment(reader, comment)
		if err != nil || !added {
			return err
		}
		return tx.queueLetter(share.UserID, model.MailComment)
	})
}

// addComment adds nothing if its author has just said the same there.
func (tx *tx) addComment(actor model.Actor, comment model.Comment) (added bool, err error) {
	c, err := comment.Tidy()
	if err != nil {
		return false, err
	}
	err = tx.execOne(`INSERT INTO comments (item_id, reply_to, path, passage, text, author, share_id, at)
		SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
		WHERE NOT EXISTS (SELECT 1 FROM comments
			WHERE (item_id, reply_to, path, passage, text, author, share_id) IS (?1, ?2, ?3, ?4, ?5, ?6, ?7)
				AND resolved_by = '' AND at > ?9)`,
		c.Item, nullable(c.ReplyTo), c.Path, c.Passage, c.Text, c.Author, nullable(c.Share),
		tx.now.UnixMilli(), tx.now.Add(-burstGap).UnixMilli())
	if errors.Is(err, ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, tx.auditByID(actor, model.Commented, c.Item)
}

// Resolving closes a thread, or opens it again.
type Resolving struct {
	Item model.ItemID
	// Last is the latest comment of the thread that its sender saw.
	Thread, Last int64
	Reopen       bool
}

// ResolveComment refuses to close a thread that has a reply which its sender has not seen.
func (s *Store) ResolveComment(ctx context.Context, actor model.Actor, r Resolving) error {
	return s.write(ctx, func(tx *tx) error {
		if r.Reopen {
			return tx.execOne(`UPDATE comments SET resolved_by = '' WHERE id = ? AND item_id = ?`, r.Thread, r.Item)
		}
		unseen, err := one(tx, scalar[bool],
			`SELECT EXISTS (SELECT 1 FROM comments WHERE item_id = ? AND reply_to = ? AND id > ?)`,
			r.Item, r.Thread, r.Last)
		if err != nil {
			return err
		}
		if unseen {
			return model.Say("That comment has a new reply, so it stays open. Read the reply first.")
		}
		return tx.execOne(`UPDATE comments SET resolved_by = iif(resolved_by = '', ?, resolved_by)
			WHERE id = ? AND item_id = ? AND reply_to IS NULL`,
			actor.Name, r.Thread, r.Item)
	})
}

// Comments lists an item's threads, oldest first.
func (s *Store) Comments(ctx context.Context, id model.ItemID) (model.Comments, error) {
	return read(ctx, s, func(tx *tx) (model.Comments, error) { return tx.comments(id) })
}

func (tx *tx) comments(id model.ItemID) (model.Comments, error) {
	rows, err := all(tx, func(c *model.Comment) []any {
		return []any{
			&c.ID, &c.Item, &c.ReplyTo, &c.Path, &c.Passage, &c.Text, &c.Author, &c.Share, &c.Recipient,
			millis{&c.At}, &c.ResolvedBy,
		}
	}, `SELECT c.id, c.item_id, ifnull(reply_to, 0), path, passage, text, author,
			ifnull(share_id, 0), ifnull(recipient, ''), at, resolved_by
		FROM comments c LEFT JOIN shares ON shares.id = share_id WHERE c.item_id = ? ORDER BY c.id`, id)
	var threads model.Comments
	place := map[int64]int{}
	for _, comment := range rows {
		if comment.ReplyTo == 0 {
			place[comment.ID] = len(threads)
			threads = append(threads, comment)
			continue
		}
		thread := &threads[place[comment.ReplyTo]]
		thread.Replies = append(thread.Replies, comment)
	}
	return threads, err
}

// OpenComments counts the open threads of each item that has any.
func (s *Store) OpenComments(ctx context.Context) (map[model.ItemID]int, error) {
	return read(ctx, s, func(tx *tx) (map[model.ItemID]int, error) {
		counts := map[model.ItemID]int{}
		var id model.ItemID
		var count int
		return counts, tx.each([]any{&id, &count}, func() { counts[id] = count },
			`SELECT item_id, count(*) FROM comments WHERE reply_to IS NULL AND resolved_by = '' GROUP BY item_id`)
	})
}
