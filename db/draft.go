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
	}, `SELECT r.id, i.deleted, r.digest, r.author, r.via, r.saved_at FROM items i JOIN revisions r ON r.id = i.revision_id WHERE i.id = ?`, id)
	if errors.Is(err, ErrNotFound) && id.Fixed() {
		return model.Revision{Item: model.NewItem(id)}, nil
	} else if err != nil {
		return model.Revision{Item: model.NewItem(id)}, err
	}
	draft.Item, err = tx.readDraft(id)
	return draft, err
}

// Save is one submission of an item's form.
type Save struct {
	// Found is the item as the form first showed it, and FoundAt that revision.
	Found   model.Item
	FoundAt model.RevisionID
	// Base is what the form held at its last acknowledged save, and Mine what it holds now.
	Base, Mine model.Item
	// FromEnglish is for a translator's form. English changed there is a new source, unless it was found stale.
	FromEnglish bool
	// Resent is set if the same save may have arrived before.
	Resent bool
}

// Save merges a form into the item's draft. Slots that someone else has changed differently keep
// their text and come back as conflicts; the rest is saved. An unchanged item makes no revision.
func (s *Store) Save(ctx context.Context, actor model.Actor, save Save) (model.Revision, []model.Conflict, error) {
	base, mine := save.Base.Tidy(), save.Mine.Tidy()
	// Before the merge, whose cost grows with the square of a list while every other writer waits.
	if err := mine.CheckLimits(); err != nil {
		return model.Revision{}, nil, err
	}
	if save.Resent {
		landed, err := read(ctx, s, func(tx *tx) (bool, error) { return tx.hasLanded(actor, save, base, mine) })
		if err != nil {
			return model.Revision{}, nil, err
		}
		if landed {
			base = mine
		}
	}
	found, err := read(ctx, s, func(tx *tx) (model.Item, error) { return tx.foundWhenTypingBegan(save, base, mine) })
	if err != nil {
		return model.Revision{}, nil, err
	}
	var conflicts []model.Conflict
	saved, err := s.Update(ctx, actor, save.Mine.ID, func(current model.Item) (model.Item, error) {
		var merged model.Item
		merged, conflicts = model.MergeTyping(base, mine, current)
		merged.TrackStale(found, current)
		merged.TrackUnseen(mine, current)
		return merged, nil
	})
	return saved, conflicts, err
}

// Update edits a draft through a function, which gets a copy of it.
func (s *Store) Update(ctx context.Context, actor model.Actor, id model.ItemID, change func(model.Item) (model.Item, error)) (saved model.Revision, err error) {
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
func (tx *tx) revise(actor model.Actor, action model.Action, current model.Revision, edit model.Edit) (model.Revision, error) {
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
		if it, err = tx.withNamesInUse(current.Item, it); err != nil {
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
	next := model.Revision{Item: it, Digest: it.Digest(), Deleted: edit.Delete, Author: actor.Name, Via: actor.Via, SavedAt: tx.now}
	row, err := tx.insert(`INSERT INTO revisions (item_id, action, author, user_id, via, saved_at, digest) VALUES (?, ?, ?, ?, ?, ?, ?)`,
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
	values, err := one(tx, func(v *map[string]string) []any { return []any{fromJSON{v}} }, `SELECT binned_as FROM items WHERE id = ?`, draft.Item.ID)
	return model.Item{ID: draft.Item.ID, Values: values}, err
}

// MovedOn is the refusal to act on a draft that has changed since it was shown.
type MovedOn struct{ model.Message }

// Unwrap lets the refusal be shown like any other Message.
func (m MovedOn) Unwrap() error { return m.Message }

// refuseIfMovedOn goes by the text, so that confirming a translation stops nobody.
func (tx *tx) refuseIfMovedOn(actor model.Actor, seen model.Change) error {
	draft, draftErr := tx.draft(seen.Item)
	digest, digestErr := one(tx, scalar[string], `SELECT ifnull((SELECT digest FROM revisions WHERE id = ?), '')`, seen.To)
	if err := errors.Join(draftErr, digestErr); err != nil || draft.Digest == digest {
		return err
	}
	return tx.movedOn(actor, draft, seen.To)
}

func (tx *tx) movedOn(actor model.Actor, draft model.Revision, seen model.RevisionID) error {
	it, nameErr := tx.named(draft)
	// The actor's own form may have saved since, so a colleague is the likelier cause.
	author, authorErr := one(tx, func(a *model.Author) []any { return []any{&a.Name, &a.Via} },
		`SELECT author, via FROM revisions WHERE item_id = ? AND id > ? AND (author, via) != (?, ?) ORDER BY id DESC LIMIT 1`, it.ID, seen, actor.Name, actor.Via)
	if errors.Is(authorErr, ErrNotFound) {
		author, authorErr = model.Author{Name: draft.Author, Via: draft.Via}, nil
	}
	if err := errors.Join(nameErr, authorErr); err != nil {
		return err
	}
	return MovedOn{model.Say("%v changed “%v” a moment ago, so nothing was done. Look at it again, then retry.", author.Label(), it.Called())}
}
