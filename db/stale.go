package db

import (
	"errors"
	"sort"

	"github.com/imprint-cms/imprint/db/model"
)

// foundWhenTypingBegan is what to judge staleness by. That is what the form first showed, but for a
// text whose author has moved on from one of its languages to the other: it is taken as it stood then.
func (tx *tx) foundWhenTypingBegan(save Save, base, mine model.Item) (model.Item, error) {
	found := save.Found.Clone()
	for slot := range mine.Slots() {
		if !slot.Field.IsProse() || mine.Value(slot) == base.Value(slot) {
			continue
		}
		other := slot.In(slot.Lang.Other())
		if mine.Value(other) != base.Value(other) || mine.Value(other) == save.Found.Value(other) {
			continue
		}
		before, after, err := tx.saveThatWrote(save, other, mine.Value(other))
		if err != nil {
			return found, err
		}
		// Two languages that came in one save have no order.
		if after.ID == "" || before.Value(slot) != after.Value(slot) {
			continue
		}
		for _, path := range []string{slot.Path, other.Path} {
			found.Values[path] = after.Values[path]
			delete(found.Stale, path)
			if source, stale := after.Stale[path]; stale {
				found.Stale[path] = source
			}
		}
		if save.FromEnglish && slot.Lang == model.English && save.Found.Translation(slot) == model.Current {
			delete(found.Stale, slot.Path)
		}
	}
	return found, nil
}

// saveThatWrote returns the item before and after the save that gave a slot its text, since the form was opened.
func (tx *tx) saveThatWrote(save Save, slot model.Slot, text string) (before, after model.Item, err error) {
	ids, err := all(tx, scalar[model.RevisionID], `SELECT id FROM revisions WHERE item_id = ? AND id > ? ORDER BY id`,
		save.Mine.ID, save.FoundAt)
	at := func(i int) model.Item {
		if i < 0 {
			return save.Found
		}
		loaded, loadErr := tx.revisions(ids[i : i+1])
		err = errors.Join(err, loadErr)
		return loaded[ids[i]].Item
	}
	// An afternoon's typing is thousands of saves, so only a few are read.
	first := sort.Search(len(ids), func(i int) bool { return at(i).Value(slot) == text })
	if first < len(ids) {
		before, after = at(first-1), at(first)
	}
	return before, after, err
}
