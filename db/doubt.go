package db

import (
	"context"
	"time"
)

// PointerInDoubt reports whether the last write that was intended has not been seen to land.
func (s *Store) PointerInDoubt(ctx context.Context) (bool, error) {
	return read(ctx, s, func(tx *tx) (bool, error) {
		return one(tx, scalar[bool],
			`SELECT ifnull((SELECT landed_at IS NULL FROM pointer_writes ORDER BY id DESC LIMIT 1), 0)`)
	})
}

// Doubt is a write of the pointer that the store neither confirmed nor refused, and that has not been seen to land.
type Doubt struct {
	// Since is zero if there is no such write.
	Since time.Time
	Job   string
	// Missed is set once the pointer has been seen without it, long enough afterwards.
	Missed bool
}

// Doubt is about the last write that was intended.
func (s *Store) Doubt(ctx context.Context) (Doubt, error) {
	found, err := read(ctx, s, func(tx *tx) ([]Doubt, error) {
		return all(tx, func(d *Doubt) []any { return []any{millis{&d.Since}, &d.Job, &d.Missed} },
			`SELECT doubted_at, ifnull(effects ->> 'job', ''), missed FROM pointer_writes
			WHERE id = (SELECT max(id) FROM pointer_writes) AND landed_at IS NULL AND doubted_at IS NOT NULL`)
	})
	if len(found) == 0 {
		return Doubt{}, err
	}
	return found[0], err
}

// RecordDoubt notes that a write's outcome is unknown.
func (s *Store) RecordDoubt(ctx context.Context, write int64) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE pointer_writes SET doubted_at = ? WHERE id = ?`, tx.now.UnixMilli(), write)
	})
}

// RecordMissed notes that the writes in doubt did not land.
func (s *Store) RecordMissed(ctx context.Context) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE pointer_writes SET missed = 1 WHERE doubted_at IS NOT NULL AND landed_at IS NULL`)
	})
}
