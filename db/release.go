package db

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	lastLanded     = `(SELECT max(id) FROM pointer_writes WHERE landed_at IS NOT NULL)`
	selectReleases = `SELECT r.id, r.number, r.hash, r.base_url, r.author, r.note, r.said, r.created_at,
			(SELECT count(*) FROM release_changes WHERE release_id = r.id),
			ifnull((SELECT follows FROM release_lineage WHERE number = r.number), 0),
			w.id = ` + lastLanded + `, w.id, w.landed_at, w.confirmed_at, w.delivery_fault, w.unsent
		FROM releases r JOIN pointer_writes w
		ON w.id = (SELECT max(id) FROM pointer_writes WHERE release_id = r.id AND landed_at IS NOT NULL) `
)

func releaseColumns(r *model.Release) []any {
	return []any{
		&r.Row, &r.Number, &r.Hash, &r.BaseURL, &r.Author, &r.Note, storedNote{r}, millis{&r.PublishedAt},
		&r.Changes, &r.Follows, &r.Live, &r.Delivery.Write, millis{&r.Delivery.LiveAt}, millis{&r.Delivery.ConfirmedAt},
		fromJSON{&r.Delivery.Fault}, &r.Delivery.Unsent,
	}
}

// storedNote scans a release's Said, after its Note.
type storedNote struct{ of *model.Release }

func (n storedNote) Scan(column any) error {
	if column == nil {
		n.of.Said = model.ReadOldNote(n.of.Note)
	}
	return fromJSON{&n.of.Said}.Scan(column)
}

// Releases lists releases, newest first. A negative limit means all of them.
func (s *Store) Releases(ctx context.Context, offset, limit int) ([]model.Release, error) {
	return s.releases(ctx, `ORDER BY r.number DESC LIMIT ? OFFSET ?`, limit, offset)
}

// Release returns the release with a number.
func (s *Store) Release(ctx context.Context, number int) (model.Release, error) {
	return s.release(ctx, `WHERE r.number = ?`, number)
}

// ReleaseOfJob returns the release that an operation made live, or ErrNotFound if it made none.
func (s *Store) ReleaseOfJob(ctx context.Context, job string) (model.Release, error) {
	return s.release(ctx, `WHERE r.id IN (SELECT release_id FROM pointer_writes
		WHERE landed_at IS NOT NULL AND effects ->> 'job' = ?)`, job)
}

func (s *Store) release(ctx context.Context, clause string, args ...any) (model.Release, error) {
	found, err := s.releases(ctx, clause, args...)
	if err != nil || len(found) == 0 {
		return model.Release{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

func (s *Store) releases(ctx context.Context, clause string, args ...any) ([]model.Release, error) {
	return read(ctx, s, func(tx *tx) ([]model.Release, error) {
		found, err := all(tx, releaseColumns, selectReleases+clause, args...)
		if err != nil {
			return nil, err
		}
		standing, err := all(tx, scalar[int], `WITH RECURSIVE standing (number) AS (
				SELECT r.number FROM releases r JOIN pointer_writes w ON w.release_id = r.id WHERE w.id = `+lastLanded+`
				UNION SELECT builds_on FROM release_lineage JOIN standing USING (number))
			SELECT number FROM standing`)
		for i := range found {
			found[i].RolledBack = !slices.Contains(standing, found[i].Number)
		}
		return found, err
	})
}

// LiveRelease returns the live release, or the zero Release before the first publish.
func (s *Store) LiveRelease(ctx context.Context) (model.Release, error) {
	return read(ctx, s, (*tx).liveRelease)
}

func (tx *tx) liveRelease() (model.Release, error) {
	isLive := `WHERE r.id = (SELECT release_id FROM pointer_writes WHERE id = ` + lastLanded + `)`
	live, err := one(tx, releaseColumns, selectReleases+isLive)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return live, err
}

// ReleaseSnapshot returns the content that a release was rendered from.
func (s *Store) ReleaseSnapshot(ctx context.Context, r model.Release) (model.Snapshot, error) {
	return read(ctx, s, func(tx *tx) (model.Snapshot, error) {
		ids, err := one(tx, func(ids *[]model.RevisionID) []any { return []any{fromJSON{ids}} },
			`SELECT snapshot FROM releases WHERE id = ?`, r.Row)
		if err != nil {
			return nil, err
		}
		revisions, err := s.cache.load(tx, ids)
		snapshot := make(model.Snapshot, len(ids))
		for _, revision := range revisions {
			snapshot.Put(revision)
		}
		return snapshot, err
	})
}

func revisionIDs(snapshot model.Snapshot) []model.RevisionID {
	ids := make([]model.RevisionID, 0, len(snapshot))
	for revision := range maps.Values(snapshot) {
		ids = append(ids, revision.ID)
	}
	slices.Sort(ids)
	return ids
}

// ReleaseHashes lists the manifest of every release that this database made or tried to make.
func (s *Store) ReleaseHashes(ctx context.Context) ([]string, error) {
	return read(ctx, s, func(tx *tx) ([]string, error) { return all(tx, scalar[string], `SELECT hash FROM releases`) })
}

// PreviouslyLive returns the hash of the release that was live before this one, or "".
func (s *Store) PreviouslyLive(ctx context.Context, live model.Release) (string, error) {
	return read(ctx, s, func(tx *tx) (string, error) {
		return one(tx, scalar[string], `SELECT ifnull((SELECT r.hash
			FROM pointer_writes w JOIN releases r ON r.id = w.release_id
			WHERE w.landed_at IS NOT NULL AND r.id != ? ORDER BY w.id DESC LIMIT 1), '')`, live.Row)
	})
}

// LiveSince lists the hashes of the releases that have been live at any moment since a time.
func (s *Store) LiveSince(ctx context.Context, since time.Time) ([]string, error) {
	return read(ctx, s, func(tx *tx) ([]string, error) {
		return all(tx, scalar[string], `SELECT DISTINCT r.hash
			FROM pointer_writes w JOIN releases r ON r.id = w.release_id
			WHERE w.landed_at >= ?1 OR w.id = (SELECT max(id) FROM pointer_writes WHERE landed_at < ?1)`,
			since.UnixMilli())
	})
}

// RecordDelivery notes that a release was seen at the base URL, or why it was not.
func (s *Store) RecordDelivery(ctx context.Context, write int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		if fault.IsZero() {
			return tx.exec(`UPDATE pointer_writes SET confirmed_at = ?, delivery_fault = NULL WHERE id = ?`,
				tx.now.UnixMilli(), write)
		}
		return tx.exec(`UPDATE pointer_writes SET confirmed_at = NULL, delivery_fault = ? WHERE id = ?`,
			toJSON(fault), write)
	})
}

// RecordUnsent is RecordDelivery for a mirror or a purge that failed.
func (s *Store) RecordUnsent(ctx context.Context, write int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE pointer_writes SET confirmed_at = NULL, delivery_fault = ?, unsent = 1 WHERE id = ?`,
			toJSON(fault), write)
	})
}

// RecordSent notes that the mirror and the purge are done.
func (s *Store) RecordSent(ctx context.Context, write int64) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE pointer_writes SET delivery_fault = NULL, unsent = 0 WHERE id = ? AND unsent`, write)
	})
}
