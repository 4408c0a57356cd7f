package db

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Overruled is the refusal to publish or schedule a change that someone has kept or taken back since it was ticked.
type Overruled struct {
	model.Message
	Item model.ItemID
}

// Unwrap lets the refusal be shown like any other Message.
func (o Overruled) Unwrap() error { return o.Message }

// CheckSeen refuses a change that has since been held, scheduled, replaced or rolled back.
// More typing does not count: the revision that was ticked is the one that goes out.
func (s *Store) CheckSeen(ctx context.Context, ticked []model.Seen) error {
	return s.transact(ctx, s.reader, func(tx *tx) error {
		state, err := s.cache.current(tx)
		if err != nil {
			return err
		}
		return tx.checkSeen(state, ticked)
	})
}

func (tx *tx) checkSeen(state *model.State, ticked []model.Seen) error {
	for _, seen := range ticked {
		id := seen.Item
		if state.Live[id].ID == seen.To {
			continue
		}
		if seen.Stamp != "" && state.KeptBackSince(id, seen.Stamp) {
			return Overruled{state.SayKeptBack(id), id}
		}
		if state.Head(id) == seen.To {
			continue
		}
		takenBack, err := tx.takenBack(state, seen.Change)
		if err != nil {
			return err
		}
		if takenBack {
			return Overruled{model.Say("The change to “%v” has been taken back or replaced since this screen was shown, so nothing was done. Look at it again.", state.Named(id).Called()), id}
		}
	}
	return nil
}

func (tx *tx) takenBack(state *model.State, change model.Change) (bool, error) {
	id := change.Item
	revisions, revisionsErr := tx.revisions([]model.RevisionID{change.To})
	since, sinceErr := all(tx, scalar[model.Action],
		`SELECT DISTINCT action FROM revisions WHERE item_id = ? AND id > ?`, id, change.To)
	// It is not live now, so it has been replaced or rolled back.
	wasLive, liveErr := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1
		FROM revisions r JOIN release_changes ON revision_id = r.id
		WHERE r.item_id = ? AND r.id >= ?)`, id, change.To)
	ticked := revisions[change.To]
	replaced := slices.ContainsFunc(since, func(action model.Action) bool {
		return !action.IsEdit() && action != model.Imported
	})
	flipped := ticked.Deleted != (state.Bin[id] != 0) || ticked.Item.Hidden() != state.Drafts[id].Item.Hidden()
	return wasLive || replaced || flipped || !state.Pending(id), errors.Join(revisionsErr, sinceErr, liveErr)
}

// MovedOn is the refusal to act on a draft that has changed since it was shown.
type MovedOn struct{ model.Message }

// Unwrap lets the refusal be shown like any other Message.
func (m MovedOn) Unwrap() error { return m.Message }

// refuseIfMovedOn goes by the text, so that confirming a translation stops nobody.
func (tx *tx) refuseIfMovedOn(actor model.Actor, seen model.Change) error {
	draft, draftErr := tx.draft(seen.Item)
	digest, digestErr := one(tx, scalar[string], `SELECT ifnull((SELECT digest FROM revisions WHERE id = ?), '')`,
		seen.To)
	if err := errors.Join(draftErr, digestErr); err != nil || draft.Digest == digest {
		return err
	}
	return tx.movedOn(actor, draft, seen.To)
}

func (tx *tx) movedOn(actor model.Actor, draft model.Revision, seen model.RevisionID) error {
	it, nameErr := tx.named(draft)
	// The actor's own form may have saved since, so a colleague is the likelier cause.
	author, authorErr := one(tx, func(a *model.Author) []any { return []any{&a.Name, &a.Via} },
		`SELECT author, via FROM revisions
		WHERE item_id = ? AND id > ? AND (author, via) != (?, ?) ORDER BY id DESC LIMIT 1`,
		it.ID, seen, actor.Name, actor.Via)
	if errors.Is(authorErr, ErrNotFound) {
		author = model.Author{Name: draft.Author, Via: draft.Via}
		authorErr = nil
	}
	if err := errors.Join(nameErr, authorErr); err != nil {
		return err
	}
	return MovedOn{model.SayJustChanged(author, it)}
}
