package db

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// burstGap is the longest pause within what history and the audit log show as one edit.
const burstGap = 10 * time.Minute

// Draft returns an item's latest revision, which may be its deletion.
func (s *Store) Draft(ctx context.Context, id model.ItemID) (model.Revision, error) {
	return read(ctx, s, func(tx *tx) (model.Revision, error) { return tx.draft(id) })
}

func (tx *tx) draft(id model.ItemID) (model.Revision, error) {
	draft, err := one(tx, func(r *model.Revision) []any {
		return []any{&r.ID, &r.Deleted, &r.Digest, &r.Author, &r.Via, millis{&r.SavedAt}}
	},
		`SELECT r.id, i.deleted, r.digest, r.author, r.via, r.saved_at
		FROM items i JOIN revisions r ON r.id = i.revision_id WHERE i.id = ?`,
		id)
	if errors.Is(err, ErrNotFound) && id.Fixed() {
		return model.Revision{Item: model.NewItem(id)}, nil
	} else if err != nil {
		return model.Revision{Item: model.NewItem(id)}, err
	}
	draft.Item, err = tx.readDraft(id)
	return draft, err
}

// Update edits a draft through a function, which gets a copy of it.
func (s *Store) Update(
	ctx context.Context, actor model.Actor, id model.ItemID, change func(model.Item) (model.Item, error),
) (saved model.Revision, err error) {
	err = s.write(ctx, func(tx *tx) error {
		current, err := tx.draft(id)
		if err != nil {
			return err
		}
		if current.Deleted {
			return model.Say("%s has deleted this item. Restore it from the bin, then save again.", current.Author)
		}
		changed, err := change(current.Item.Clone())
		if err != nil {
			return err
		}
		saved, err = tx.revise(actor, model.Edited, current, model.Edit{Item: changed})
		if err != nil || saved.ID == current.ID {
			return err
		}
		return tx.auditEdit(actor, saved.Item)
	})
	return saved, err
}

// revise is the one way that a draft changes, so roles and limits hold for every kind of write.
func (tx *tx) revise(
	actor model.Actor, action model.Action, current model.Revision, edit model.Edit,
) (model.Revision, error) {
	it := edit.Item.Tidy()
	if edit.Delete {
		it = model.NewItem(it.ID)
	}
	if err := actor.MayChange(it.Kind()); err != nil {
		return current, err
	}
	if edit.Delete && it.ID.Fixed() {
		return current, model.Say("“%v” is part of every site, so it cannot be deleted.", it.Called())
	}
	exists := current.ID != 0 || it.ID.Fixed()
	if !exists && (edit.Delete || !it.Kind().Many()) {
		return current, ErrNotFound
	}
	if it.Kind().InLibrary() && !edit.Delete {
		var err error
		it, err = tx.withNamesInUse(current.Item, it)
		if err != nil {
			return current, err
		}
	}
	if exists && current.Deleted == edit.Delete && current.Item.Equal(it) {
		return current, nil
	}
	if err := it.CheckLimits(); err != nil {
		return current, err
	}
	if action == model.Edited && model.CutsMuch(current.Item, it) {
		action = model.Cut
	}
	next := model.Revision{
		Item: it, Digest: it.Digest(), Deleted: edit.Delete, Author: actor.Name, Via: actor.Via,
		SavedAt: tx.now,
	}
	row, err := tx.insert(`INSERT INTO revisions (item_id, action, author, user_id, via, saved_at, digest)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		it.ID, action, actor.Name, nullable(actor.UserID), actor.Via, tx.now.UnixMilli(), next.Digest)
	if err != nil {
		return current, err
	}
	next.ID = model.RevisionID(row)
	if err := tx.storeDocument(next.ID, current.ID, toJSON(document{Item: it, Deleted: edit.Delete})); err != nil {
		return current, err
	}
	var binnedAs any
	if edit.Delete {
		binnedAs = toJSON(current.Item.Names().Values)
		if err := tx.endShares(it.ID); err != nil {
			return current, err
		}
	}
	err = tx.exec(`INSERT INTO items (id, revision_id, deleted, binned_as) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET revision_id = ?2, deleted = ?3, binned_as = ?4`, it.ID, row, edit.Delete, binnedAs)
	if err != nil {
		return current, err
	}
	if err := tx.writeDraft(it); err != nil {
		return current, err
	}
	if err := tx.followRevision(actor, action, edit, current.ID); err != nil {
		return current, err
	}
	if next.Digest != current.Digest {
		if err := errors.Join(tx.voidVerdicts(next), tx.holdTokensWrite(actor, it.ID)); err != nil {
			return current, err
		}
	}
	return next, tx.followEmbargo(actor, current.Item, it)
}

// named returns what a draft is called, or was before it was deleted.
func (tx *tx) named(draft model.Revision) (model.Item, error) {
	if !draft.Deleted {
		return draft.Item, nil
	}
	values, err := one(tx, func(v *map[string]string) []any { return []any{fromJSON{v}} },
		`SELECT binned_as FROM items WHERE id = ?`, draft.Item.ID)
	return model.Item{ID: draft.Item.ID, Values: values}, err
}
