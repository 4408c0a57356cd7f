package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// ofTheSameForm picks the text that an earlier save of a form left, or the one that it was opened to decide on.
const ofTheSameForm = `user_id = ?1 AND item_id = ?2 AND (form_id = ?3 OR id = ?4 AND version = ?5)`

func sameForm(k model.KeptText) []any { return []any{k.UserID, k.Item, k.FormID, k.ID, k.Version} }

// KeepText stores a form's text in place of what the same form left before. If the form was opened
// from a kept text, ID and Version name that one.
func (s *Store) KeepText(ctx context.Context, text model.KeptText) (kept model.KeptText, err error) {
	kept = text
	identity := func(k *model.KeptText) []any { return []any{&k.ID, &k.Version} }
	err = s.write(ctx, func(tx *tx) error {
		stored, err := one(tx, identity, `UPDATE kept_texts
			SET form_id = ?3, version = version + 1, set_aside = 0, kept_at = ?6, fields = ?7
			WHERE `+ofTheSameForm+` RETURNING id, version`, append(sameForm(text), tx.now.UnixMilli(), text.Fields)...)
		if errors.Is(err, ErrNotFound) {
			stored, err = one(tx, identity,
				`INSERT INTO kept_texts (user_id, item_id, form_id, kept_at, fields)
				VALUES (?, ?, ?, ?, ?) RETURNING id, version`,
				text.UserID, text.Item, text.FormID, tx.now.UnixMilli(), text.Fields)
		}
		if err != nil {
			return err
		}
		tooMuch, err := one(tx, scalar[bool],
			`SELECT count(*) > ? OR sum(octet_length(fields)) > ? FROM kept_texts WHERE user_id = ?`,
			model.MaxKeptTexts, model.MaxKeptBytes, text.UserID)
		if tooMuch {
			return model.Say("Too much unsaved text is waiting for you. Save or drop some of it first.")
		}
		kept.ID = stored.ID
		kept.Version = stored.Version
		kept.KeptAt = tx.now
		return err
	})
	return kept, err
}

// ForgetKeptText removes what KeepText would replace.
func (s *Store) ForgetKeptText(ctx context.Context, text model.KeptText) error {
	// It follows every save, and there is hardly ever anything to write.
	exists, err := read(ctx, s, func(tx *tx) (bool, error) {
		return one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM kept_texts WHERE `+ofTheSameForm+`)`,
			sameForm(text)...)
	})
	if err != nil || !exists {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`DELETE FROM kept_texts WHERE `+ofTheSameForm, sameForm(text)...)
	})
}

const keptColumnNames = `id, version, user_id, item_id, form_id, kept_at, set_aside`

func keptColumns(k *model.KeptText) []any {
	return []any{&k.ID, &k.Version, &k.UserID, &k.Item, &k.FormID, millis{&k.KeptAt}, &k.SetAside}
}

// KeptTexts lists what waits for a user, newest first and without its Fields.
func (s *Store) KeptTexts(ctx context.Context, userID int64) ([]model.KeptText, error) {
	return read(ctx, s, func(tx *tx) ([]model.KeptText, error) {
		return all(tx, keptColumns, `SELECT `+keptColumnNames+` FROM kept_texts WHERE user_id = ? ORDER BY id DESC`,
			userID)
	})
}

// KeptText returns one of a user's own texts.
func (s *Store) KeptText(ctx context.Context, userID, id int64) (model.KeptText, error) {
	return read(ctx, s, func(tx *tx) (model.KeptText, error) {
		return one(tx, func(k *model.KeptText) []any { return append(keptColumns(k), &k.Fields) },
			`SELECT `+keptColumnNames+`, fields FROM kept_texts WHERE user_id = ? AND id = ?`, userID, id)
	})
}

// SetTextAside notes that a user will decide on one of their texts later.
func (s *Store) SetTextAside(ctx context.Context, userID, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`UPDATE kept_texts SET set_aside = 1 WHERE user_id = ? AND id = ?`, userID, id)
	})
}

// ReviewNote is the note that a user has begun for their next publish.
func (s *Store) ReviewNote(ctx context.Context, userID int64) (string, error) {
	return read(ctx, s, func(tx *tx) (string, error) {
		return one(tx, scalar[string], `SELECT ifnull((SELECT note FROM review_notes WHERE user_id = ?), '')`, userID)
	})
}

// SetReviewNote replaces a user's note.
func (s *Store) SetReviewNote(ctx context.Context, userID int64, note string) error {
	if stored, err := s.ReviewNote(ctx, userID); err != nil || stored == note {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`INSERT OR REPLACE INTO review_notes VALUES (?, ?)`, userID, note)
	})
}
