package db

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Create starts an item from its title in one language.
func (s *Store) Create(ctx context.Context, actor model.Actor, kind model.Kind, title string, lang model.Lang) (model.ItemID, error) {
	title = strings.TrimSpace(title)
	if title == "" {
		return "", model.Say("Type a name first.")
	}
	state, err := s.State(ctx)
	if err != nil {
		return "", err
	}
	it := state.Drafts.Start(kind, title, lang, s.Now().In(state.Zone()))
	return it.ID, s.Apply(ctx, actor, model.Created, model.Batch{Edits: []model.Edit{{Item: it}}})
}

// Move takes an item of a kind that is Arranged one place up (-1) or down (1), if there is one.
func (s *Store) Move(ctx context.Context, actor model.Actor, id model.ItemID, step int) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var order []model.ItemID
	for _, it := range state.Drafts.Items(id.Kind()) {
		if !it.ID.Fixed() {
			order = append(order, it.ID)
		}
	}
	if !slices.Contains(order, id) || !id.Kind().Arranged() {
		return ErrNotFound
	}
	_, err = s.Update(ctx, actor, model.KindNavigation.ID(), func(navigation model.Item) (model.Item, error) {
		navigation.SetOrder(id.Kind(), model.Moved(order, id, step))
		return navigation, nil
	})
	return err
}

// EditEach makes one change to several drafts, or to none if any is no longer as it was seen.
func (s *Store) EditEach(ctx context.Context, actor model.Actor, seen []model.Change, change func(model.Item)) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var batch model.Batch
	for _, each := range seen {
		if state.Bin[each.Item] != 0 {
			return model.Say("“%v” has been deleted since this screen was shown, so nothing was done.", state.Named(each.Item).Called())
		}
		it := state.Drafts.Item(each.Item).Clone()
		change(it)
		batch.Edits = append(batch.Edits, model.Edit{From: each.To, Item: it})
	}
	return s.Apply(ctx, actor, model.Edited, batch)
}

// Discarding asks for a draft to be put back to what is live.
type Discarding struct {
	Item model.ItemID
	// Seen is the draft that its sender saw.
	Seen model.RevisionID
	// Part and OrderOf are for a screen that shows only some of the navigation: see State.DiscardPart.
	Part         bool
	OrderOf      model.Kind
	KeepSchedule bool
}

// Discard carries out all of them or none.
func (s *Store) Discard(ctx context.Context, actor model.Actor, discardings ...Discarding) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var batch model.Batch
	for _, d := range discardings {
		edit, err := state.Discard(d.Item)
		if d.Part {
			edit, err = state.DiscardPart(d.Item, d.OrderOf)
		}
		if err != nil {
			return model.Say("%s: %v", state.Keys()[d.Item], model.MessageOf(err))
		}
		edit.From, edit.KeepSchedule = d.Seen, d.KeepSchedule
		batch.Edits = append(batch.Edits, edit)
	}
	return s.Apply(ctx, actor, model.Discarded, batch)
}

// Revive brings an item back with the next publish, whether it was hidden, deleted or rolled back.
// Of seen, To and Stamp may be zero for a caller that showed nothing.
func (s *Store) Revive(ctx context.Context, actor model.Actor, seen model.Seen) error {
	id := seen.Item
	state, stateErr := s.State(ctx)
	last, lastErr := s.LastUndeleted(ctx, id)
	if err := errors.Join(stateErr, lastErr); err != nil {
		return err
	}
	if seen.Stamp != "" && state.KeptBackSince(id, seen.Stamp) {
		return state.SayKeptBack(id)
	}
	edit := model.Edit{From: cmp.Or(seen.To, state.Head(id)), Item: last.Item.Clone(), BringsBack: []model.RevisionID{last.ID}}
	edit.Item.SetHidden(false)
	if err := s.Apply(ctx, actor, model.Restored, model.Batch{Edits: []model.Edit{edit}}); err != nil {
		return err
	}
	// Its caller has seen no text, so it lifts only the hold that is on what was public before.
	state, err := s.State(ctx)
	if err != nil || state.Readiness(id) != model.ReadinessHeld || state.Holds[id].Reason != model.HeldByRollback {
		return err
	}
	return s.MarkOnlyReady(ctx, actor, state.ChangeOf(id))
}

// ConfirmTranslation says that a stale text is still correct. It holds only for the source that is in seen.
func (s *Store) ConfirmTranslation(ctx context.Context, actor model.Actor, seen model.Item, path string) (model.Revision, error) {
	return s.Update(ctx, actor, seen.ID, func(it model.Item) (model.Item, error) {
		slot, found := it.Slot(path)
		if !found || slot.Lang == "" {
			return it, nil
		}
		if source := slot.In(slot.Lang.Other()); it.Value(source) == seen.Value(source) {
			delete(it.Stale, path)
		}
		return it, nil
	})
}
