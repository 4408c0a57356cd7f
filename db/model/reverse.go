package model

// Reverse takes the step from before to after back out of a later revision. It leaves whatever has
// been changed since, and says so of each.
func Reverse(before, after, later Revision) (Revision, []Message) {
	sameText := later.Item.Digest() == after.Item.Digest()
	switch {
	case later.Deleted == after.Deleted && sameText && before.Deleted != after.Deleted,
		later.Deleted == after.Deleted && later.Item.Equal(after.Item):
		return before, nil
	case later.Deleted && before.Deleted, after.Deleted:
		return later, nil
	case later.Deleted:
		return later, []Message{Say("“%v” has been deleted since, and stays in the bin.", after.Item.Called())}
	case before.Deleted:
		stays := Say("“%v” has been edited since, so it stays. Delete it if it should go.", later.Item.Called())
		return later, []Message{stays}
	}
	merged, conflicts := Merge(after.Item, before.Item, later.Item)
	for path, source := range before.Item.Stale {
		if merged.Values[path] == before.Item.Values[path] {
			merged.Stale[path] = source
		}
	}
	var leftAlone []Message
	for _, conflict := range conflicts {
		stays := Say("%v in “%v” has been changed since, and stays as it is now.",
			conflict.Slot.Label(), later.Item.Called())
		leftAlone = append(leftAlone, stays)
	}
	return Revision{Item: merged}, leftAlone
}
