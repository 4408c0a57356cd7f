package db

import (
	"bytes"
	"context"
	"io"

	"github.com/klauspost/compress/s2"

	"github.com/imprint-cms/imprint/db/model"
)

// ledgersPerBase is how many releases share one whole ledger.
// On a large site, a ledger is most of what a release stores.
const ledgersPerBase = 64

// packedLedger is whole if it has no base.
type packedLedger struct {
	packed []byte
	base   int64
}

// ReleaseLedger returns a release's ledger as it was given to Intend.
func (s *Store) ReleaseLedger(ctx context.Context, r model.Release) ([]byte, error) {
	return read(ctx, s, func(tx *tx) ([]byte, error) { return tx.ledger(r.Row) })
}

func (tx *tx) ledger(release int64) ([]byte, error) {
	stored, err := one(tx, func(l *packedLedger) []any { return []any{&l.packed, &l.base} },
		`SELECT ledger, ifnull(ledger_base_id, 0) FROM releases WHERE id = ?`, release)
	if err != nil {
		return nil, err
	}
	if stored.base == 0 {
		return io.ReadAll(s2.NewReader(bytes.NewReader(stored.packed)))
	}
	base, err := tx.ledger(stored.base)
	if err != nil {
		return nil, err
	}
	return unpack(stored.packed, base)
}

func (tx *tx) packLedger(ledger []byte) (packedLedger, error) {
	baseID, err := one(tx, scalar[int64], `SELECT ifnull((SELECT iif(id - base < ?, base)
		FROM (SELECT id, ifnull(ledger_base_id, id) AS base FROM releases ORDER BY id DESC LIMIT 1)), 0)`,
		ledgersPerBase-1)
	if err != nil || baseID == 0 {
		return wholeLedger(ledger), err
	}
	base, err := tx.ledger(baseID)
	if err != nil {
		return packedLedger{}, err
	}
	packed, err := pack(ledger, base)
	return packedLedger{packed, baseID}, err
}

func wholeLedger(ledger []byte) packedLedger {
	var packed bytes.Buffer
	w := s2.NewWriter(&packed, s2.WriterConcurrency(1), s2.WriterBlockSize(256<<10))
	_, _ = w.Write(ledger) // Writing to memory cannot fail.
	_ = w.Close()
	return packedLedger{packed: packed.Bytes()}
}
