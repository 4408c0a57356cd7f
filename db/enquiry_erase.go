package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// wipeDue is set while the journal may still hold an erased enquiry.
const wipeDue Option = "wipe_due"

// EraseEnquiries removes them all for good, or none if a colleague has moved one since it was seen.
// One that is gone already is passed over.
func (s *Store) EraseEnquiries(ctx context.Context, actor model.Actor, seen []SeenEnquiry) error {
	if err := actor.MayReadEnquiries(); err != nil {
		return err
	}
	return s.erase(ctx, actor, model.EnquiryErased, func(tx *tx) ([]int64, error) {
		var ids []int64
		for _, each := range seen {
			version, err := one(tx, scalar[int], `SELECT version FROM enquiries WHERE id = ?`, each.ID)
			switch {
			case errors.Is(err, ErrNotFound):
			case err != nil:
				return nil, err
			case version != each.Version:
				return nil, changedEnquiry(each.ID)
			default:
				ids = append(ids, each.ID)
			}
		}
		return ids, nil
	})
}

// EraseOldEnquiries removes those that are older than keep.
// One that has waited in the inbox for longer still gets a day.
func (s *Store) EraseOldEnquiries(ctx context.Context, keep time.Duration) error {
	return s.erase(ctx, model.Clock(), model.EnquiryExpired, func(tx *tx) ([]int64, error) {
		const day = 24 * time.Hour
		ago := func(d time.Duration) int64 { return tx.now.Add(-d).UnixMilli() }
		// One that a fast clock dated would never be old.
		err := tx.exec(`UPDATE enquiries SET received_at = min(received_at, ?1), collected_at = min(collected_at, ?1)
			WHERE max(received_at, collected_at) > ?2`, ago(0), ago(-day))
		if err != nil {
			return nil, err
		}
		return all(tx, scalar[int64], `SELECT id FROM enquiries WHERE collected_at <= ?
			AND (received_at <= ? OR state = 'spam' AND version = 1 AND collected_at <= ?)`,
			ago(day), ago(keep), ago(model.SpamKeepDays*day))
	})
}

func (s *Store) erase(
	ctx context.Context, actor model.Actor, action model.Action, pick func(*tx) ([]int64, error),
) error {
	err := s.write(ctx, func(tx *tx) error {
		ids, err := pick(tx)
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := tx.audit(actor, action, numbersOf(ids), ""); err != nil {
			return err
		}
		// Without this, a deleted row's bytes stay in the file until their page is used again.
		if err := tx.exec(`PRAGMA secure_delete = ON`); err != nil {
			return err
		}
		deleted := tx.exec(`DELETE FROM enquiries WHERE id IN (SELECT value FROM json_each(?))`, toJSON(ids))
		return errors.Join(deleted, tx.exec(`PRAGMA secure_delete = OFF`), tx.setOption(wipeDue, "yes"))
	})
	if err != nil {
		return err
	}
	_ = s.FinishErasing(ctx) // The erasure stands, and the collector calls this again.
	return nil
}

// numbersOf keeps a flood of spam from filling the audit log, which nothing can shorten.
func numbersOf(ids []int64) string {
	const most = 50
	var numbers []string
	for _, id := range ids[:min(len(ids), most)] {
		numbers = append(numbers, model.EnquiryNumber(id))
	}
	if len(ids) > most {
		numbers = append(numbers, fmt.Sprintf("+%d", len(ids)-most))
	}
	return strings.Join(numbers, " ")
}

// FinishErasing empties the journal if it may still hold an erased enquiry. A long read, such as
// a backup, can put that off until a later call.
func (s *Store) FinishErasing(ctx context.Context) error {
	if due, err := s.Option(ctx, wipeDue); err != nil || due == "" {
		return err
	}
	// One connection does both steps, so that no other erasure of this process comes between them.
	writer, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = writer.Close() }()
	ctx = context.WithoutCancel(ctx)
	// Saves wait for as long as this waits for readers.
	if _, err := writer.ExecContext(ctx, `PRAGMA busy_timeout = 500`); err != nil {
		return s.explain(err)
	}
	var busy, frames, moved int
	err = writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved)
	_, resetErr := writer.ExecContext(ctx, `PRAGMA busy_timeout = `+busyMillis)
	if err := errors.Join(err, resetErr); err != nil || busy != 0 {
		return s.explain(err)
	}
	_, err = writer.ExecContext(ctx, `DELETE FROM options WHERE name = ?`, wipeDue)
	return s.explain(err)
}
