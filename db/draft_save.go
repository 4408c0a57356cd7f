package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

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
