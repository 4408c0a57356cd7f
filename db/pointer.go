package db

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Intent is a write of the pointer that is about to be tried.
type Intent struct {
	// Release is an earlier release if its Row is set, and otherwise a new one.
	Release  model.Release
	Snapshot model.Snapshot
	Ledger   []byte
	Bucket   string
	Sequence int64
	Effects  Effects
}

// Effects are what the database does when a write lands, be it only after a crash.
type Effects struct {
	Actor  model.Actor  `json:"actor"`
	Action model.Action `json:"action"`
	// Hold lists the items that a rollback undid.
	Hold     []model.ItemID    `json:"hold,omitempty"`
	Options  map[Option]string `json:"options,omitempty"`
	Schedule int64             `json:"schedule,omitempty"`
	// Picked lists the items that a person published although they were held or scheduled.
	Picked []model.ItemID `json:"picked,omitempty"`
	// Restores is the number of the release that a rollback goes back to.
	Restores int `json:"restores,omitempty"`
	// Unsent is set if a mirror or a purge must follow, so that it is not forgotten after a crash.
	Unsent bool `json:"unsent,omitempty"`
	// Job is the caller's own name for the operation, by which ReleaseOfJob finds it.
	Job string `json:"job,omitempty"`
}

// PointerWrite is an intent as recorded.
type PointerWrite struct {
	ID, Sequence int64
	Hash, Bucket string
	Landed       bool
}

// Intend records a write of the pointer before it is tried.
func (s *Store) Intend(ctx context.Context, intent Intent) (id int64, err error) {
	r := intent.Release
	err = s.write(ctx, func(tx *tx) error {
		if r.Row == 0 {
			if r.Said.IsZero() {
				r.Said = model.Verbatim(r.Note)
			}
			ledger, err := tx.packLedger(intent.Ledger)
			if err != nil {
				return err
			}
			r.Row, err = tx.insert(`
				INSERT INTO releases (hash, base_url, author, note, said, created_at, snapshot, ledger, ledger_base_id)
				VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				r.Hash, r.BaseURL, r.Author, r.Note, toJSON(r.Said), r.PublishedAt.UnixMilli(),
				toJSON(revisionIDs(intent.Snapshot)), ledger.packed, nullable(ledger.base))
			if err != nil {
				return err
			}
		}
		id, err = tx.insert(`INSERT INTO pointer_writes (release_id, sequence, bucket, effects) VALUES (?, ?, ?, ?)`,
			r.Row, intent.Sequence, intent.Bucket, toJSON(intent.Effects))
		return err
	})
	return id, err
}

// PointerWrites lists, newest first, the writes that a pointer may rightly come from: the last
// that landed, every intent since, and the last that landed in this bucket.
func (s *Store) PointerWrites(ctx context.Context, bucket string) ([]PointerWrite, error) {
	return read(ctx, s, func(tx *tx) ([]PointerWrite, error) {
		return all(tx, func(w *PointerWrite) []any { return []any{&w.ID, &w.Sequence, &w.Hash, &w.Bucket, &w.Landed} },
			`SELECT w.id, w.sequence, r.hash, w.bucket, w.landed_at IS NOT NULL
			FROM pointer_writes w JOIN releases r ON r.id = w.release_id
			WHERE w.id >= ifnull(`+lastLanded+`, 0)
				OR w.id = (SELECT max(id) FROM pointer_writes WHERE bucket = ? AND landed_at IS NOT NULL)
			ORDER BY w.id DESC`, bucket)
	})
}

// Land records that a write was seen in the bucket, and returns the release that is now live.
func (s *Store) Land(ctx context.Context, write int64) (live model.Release, err error) {
	err = s.write(ctx, func(tx *tx) error {
		if err := tx.land(write); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		live, err = tx.liveRelease()
		return err
	})
	return live, err
}

func (tx *tx) land(write int64) error {
	type landing struct {
		release int64
		fresh   bool
		effects Effects
	}
	l, err := one(tx, func(l *landing) []any { return []any{&l.release, &l.fresh, fromJSON{&l.effects}} },
		`SELECT r.id, r.number IS NULL, w.effects FROM pointer_writes w JOIN releases r ON r.id = w.release_id
		WHERE w.id = ? AND w.landed_at IS NULL`, write)
	if err != nil {
		return err
	}
	previous, err := tx.liveRelease()
	if err != nil {
		return err
	}
	err = tx.exec(`UPDATE pointer_writes SET landed_at = ?, unsent = ? WHERE id = ?`,
		tx.now.UnixMilli(), l.effects.Unsent, write)
	if err != nil {
		return err
	}
	err = tx.exec(`UPDATE releases SET number = (SELECT ifnull(max(number), 0) + 1 FROM releases)
		WHERE id = ? AND number IS NULL`, l.release)
	if err != nil {
		return err
	}
	changes, err := tx.changesTo(l.release)
	if err != nil {
		return err
	}
	if l.fresh {
		err = tx.exec(`INSERT INTO release_changes SELECT ?, value ->> 'item', nullif(value ->> 'to', 0)
			FROM json_each(?) WHERE type = 'object'`, l.release, toJSON(changes))
		if err != nil {
			return err
		}
		err = tx.exec(`INSERT INTO release_lineage SELECT number, ?, ? FROM releases WHERE id = ?`,
			previous.Number, cmp.Or(l.effects.Restores, previous.Number), l.release)
		if err != nil {
			return err
		}
	}
	if err := tx.goLive(changes, l.effects); err != nil {
		return err
	}
	live, err := tx.liveRelease()
	if err != nil {
		return err
	}
	return tx.auditWith(l.effects.Actor, l.effects.Action, fmt.Sprintf("#%d", live.Number), live.Note, live.Said)
}

// changesTo lists the items whose live revision is not the one in a release's snapshot.
func (tx *tx) changesTo(release int64) ([]model.Change, error) {
	return all(tx, func(c *model.Change) []any { return []any{&c.Item, &c.To} }, `
		WITH wanted (id) AS MATERIALIZED (SELECT value FROM json_each((SELECT snapshot FROM releases WHERE id = ?))),
			gained AS MATERIALIZED (SELECT item_id, id FROM revisions
				WHERE id IN (SELECT id FROM wanted EXCEPT SELECT live_revision_id FROM items))
		SELECT item_id, id FROM gained
		UNION ALL
		SELECT id, 0 FROM items WHERE live_revision_id IS NOT NULL AND live_revision_id NOT IN wanted
			AND id NOT IN (SELECT item_id FROM gained)`, release)
}

// Absorb makes changes live without a release, because they alter no published byte.
func (s *Store) Absorb(ctx context.Context, changes []model.Change, effects Effects) error {
	return s.write(ctx, func(tx *tx) error { return tx.goLive(changes, effects) })
}

// goLive makes each change's revision the live one; zero or a deletion takes the item off the site.
func (tx *tx) goLive(changes []model.Change, effects Effects) error {
	if err := tx.holdUndone(effects.Actor, effects.Hold); err != nil {
		return err
	}
	err := tx.exec(`UPDATE items
		SET live_revision_id = (SELECT id FROM revisions WHERE id = c.value ->> 'to' AND digest != '')
		FROM json_each(?) c WHERE items.id = c.value ->> 'item'`, toJSON(changes))
	if err != nil {
		return err
	}
	if err := tx.unpackLive(); err != nil {
		return err
	}
	if err := tx.settleReadiness(changes, effects); err != nil {
		return err
	}
	if err := tx.spendVerdicts(changes); err != nil {
		return err
	}
	for name, value := range effects.Options {
		if err := tx.setOption(name, value); err != nil {
			return err
		}
	}
	return tx.setOption(liveStamp, rand.Text())
}

// settleReadiness brings holds and schedules into line with changes that have just gone live.
func (tx *tx) settleReadiness(changes []model.Change, effects Effects) error {
	switch {
	case len(effects.Hold) > 0:
		for _, id := range effects.Hold {
			if err := tx.judgeRollbackHold(id); err != nil {
				return err
			}
		}
		if err := tx.forgetVerdicts(effects.Hold); err != nil {
			return err
		}
		return tx.stopSchedulesOf(effects.Hold)
	case effects.Schedule != 0:
		return tx.finishSchedule(effects.Schedule)
	}
	picked := func(_ model.Schedule, c model.Change) bool { return slices.Contains(effects.Picked, c.Item) }
	if err := tx.unscheduleAttachments(effects.Actor, picked); err != nil {
		return err
	}
	if _, err := tx.dropScheduled(picked); err != nil {
		return err
	}
	if err := tx.endHolds(effects.Picked); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM holds WHERE lifted AND item_id IN (SELECT value ->> 'item' FROM json_each(?))`,
		toJSON(changes))
}
