package db

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Check names what is damaged in the database: its structure, an image's bytes, or a draft
// that differs from its own revision.
func (s *Store) Check(ctx context.Context) ([]string, error) {
	return read(ctx, s, func(tx *tx) ([]string, error) {
		damage, err := tx.structuralDamage()
		if err != nil || len(damage) > 0 {
			return damage, err
		}
		var hash string
		var bytes []byte
		err = tx.each([]any{&hash, &bytes}, func() {
			if sum := sha256.Sum256(bytes); hex.EncodeToString(sum[:]) != hash {
				damage = append(damage, fmt.Sprintf("image file %s does not match its hash", hash))
			}
		}, `SELECT hash, bytes FROM files`)
		if err != nil {
			return nil, err
		}
		drafts, err := tx.draftDamage(&s.cache)
		return append(damage, drafts...), err
	})
}

func (tx *tx) structuralDamage() ([]string, error) {
	return all(tx, scalar[string], `SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check`)
}

func (tx *tx) draftDamage(cache *stateCache) ([]string, error) {
	state, _, err := cache.readState(tx)
	if err != nil {
		return nil, err
	}
	var damage []string
	for id, revision := range state.Drafts {
		draft, err := tx.readDraft(id)
		if err != nil {
			return nil, err
		}
		if !draft.Equal(revision.Item) || draft.Digest() != revision.Digest {
			damage = append(damage, fmt.Sprintf("the draft of %s differs from its revision %d", revision.Item.Key(), revision.ID))
		}
	}
	return damage, nil
}
