package db

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Check names what is damaged in the database: its structure, a revision, a draft that differs
// from its own revision, or an image's bytes.
func (s *Store) Check(ctx context.Context) ([]string, error) {
	damage, err := read(ctx, s, (*tx).structuralDamage)
	if err != nil || len(damage) > 0 {
		return damage, err
	}
	chains, chainsErr := read(ctx, s, (*tx).chainDamage)
	drafts, draftsErr := read(ctx, s, func(tx *tx) ([]string, error) { return tx.draftDamage(&s.cache) })
	files, filesErr := s.fileDamage(ctx)
	return slices.Concat(chains, files, drafts), errors.Join(chainsErr, draftsErr, filesErr)
}

func (s *Store) fileDamage(ctx context.Context) ([]string, error) {
	hashes, err := read(ctx, s, func(tx *tx) ([]string, error) {
		return all(tx, scalar[string], `SELECT hash FROM files`)
	})
	var damage []string
	for _, hash := range hashes {
		file, err := s.OpenFile(ctx, hash)
		if err != nil {
			return nil, err
		}
		sum := sha256.New()
		if _, err := io.Copy(sum, file); err != nil {
			return nil, err
		}
		if hex.EncodeToString(sum.Sum(nil)) != hash {
			damage = append(damage, fmt.Sprintf("image file %s does not match its hash", hash))
		}
	}
	return damage, err
}

func (tx *tx) structuralDamage() ([]string, error) {
	return all(tx, scalar[string], `SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent
			FROM pragma_foreign_key_check`)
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
			fault := fmt.Sprintf("the draft of %s differs from its revision %d", revision.Item.Key(), revision.ID)
			damage = append(damage, fault)
		}
	}
	return damage, nil
}
