package db

import (
	"bytes"
	"fmt"

	"github.com/imprint-cms/imprint/db/model"
)

// chainLength is how many revisions are unpacked, at most, to read one.
// It also bounds what one damaged row takes with it.
const chainLength = 64

// chainLink is a revision as it is packed.
type chainLink struct {
	id, base model.RevisionID
	packed   []byte
}

// storeDocument keeps a new draft's document, packed against the draft that it replaces.
func (tx *tx) storeDocument(id, previous model.RevisionID, document string) error {
	type base struct {
		id       model.RevisionID
		depth    int
		document []byte
	}
	bases, err := all(tx, func(b *base) []any { return []any{&b.id, &b.depth, &b.document} },
		`SELECT id, depth + 1, document FROM packed_revisions JOIN plain_revisions USING (id)
		WHERE id = ? AND depth + 1 < ?`,
		previous, chainLength)
	if err != nil {
		return err
	}
	var on base
	if len(bases) > 0 {
		on = bases[0]
	}
	packed, err := pack([]byte(document), on.document)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO packed_revisions VALUES (?, ?, ?, ?)`, id, nullable(on.id), on.depth, packed)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO plain_revisions VALUES (?, ?)`, id, document)
}

// unpackDocument follows a revision's chain from its start.
func (tx *tx) unpackDocument(id model.RevisionID) ([]byte, error) {
	chain, err := all(tx, func(l *chainLink) []any { return []any{&l.id, &l.base, &l.packed} }, `
		WITH RECURSIVE chain AS (
			SELECT id, base_id, packed FROM packed_revisions WHERE id = ?
			UNION ALL SELECT p.id, p.base_id, p.packed FROM packed_revisions p JOIN chain ON p.id = chain.base_id)
		SELECT id, ifnull(base_id, 0), packed FROM chain ORDER BY id`, id)
	if err != nil {
		return nil, err
	}
	var document []byte
	for _, link := range chain {
		document, err = unpack(link.packed, document)
		if err != nil {
			return nil, fmt.Errorf("revision %d is damaged: %w", link.id, err)
		}
	}
	return document, nil
}

// unpackLive gives a plain copy to each live revision that is not a draft, as after a rollback.
func (tx *tx) unpackLive() error {
	ids, err := all(tx, scalar[model.RevisionID], `SELECT live_revision_id FROM items
		WHERE live_revision_id != revision_id AND live_revision_id NOT IN (SELECT id FROM plain_revisions)`)
	for _, id := range ids {
		document, err := tx.unpackDocument(id)
		if err != nil {
			return err
		}
		if err := tx.exec(`INSERT INTO plain_revisions VALUES (?, ?)`, id, string(document)); err != nil {
			return err
		}
	}
	return err
}

// chainDamage unpacks every revision once, and compares it with its digest and its plain copy.
func (tx *tx) chainDamage() ([]string, error) {
	var (
		damage          []string
		link            chainLink
		digest          string
		plain, previous []byte
		previousID      model.RevisionID
	)
	err := tx.each([]any{&link.id, &link.base, &link.packed, &digest, &plain}, func() {
		if link.base != previousID {
			previous = nil
		}
		unpacked, err := unpack(link.packed, previous)
		var stored document
		switch {
		case err != nil || decodeDocument(unpacked, &stored) != nil:
			damage = append(damage, fmt.Sprintf("revision %d cannot be unpacked", link.id))
		case stored.Digest() != digest:
			damage = append(damage, fmt.Sprintf("revision %d does not match its digest", link.id))
		case plain != nil && !bytes.Equal(plain, unpacked):
			damage = append(damage, fmt.Sprintf("the two copies of revision %d differ", link.id))
		}
		previous, previousID = unpacked, link.id
	}, `SELECT r.id, ifnull(base_id, 0), packed, digest, document
		FROM revisions r LEFT JOIN packed_revisions USING (id) LEFT JOIN plain_revisions USING (id)
		ORDER BY item_id, r.id`)
	return damage, err
}
