package transfer

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// referenceTo is how the file points at an item:
// by its handle, or as in "page.about" where a field takes several kinds.
func referenceTo(field *model.Field, kind model.Kind, handle string) string {
	if len(field.Targets()) == 1 {
		return handle
	}
	return model.Path(string(kind), handle)
}

// keyReferredTo is the inverse of referenceTo.
func keyReferredTo(field *model.Field, reference string) string {
	if targets := field.Targets(); len(targets) == 1 {
		return model.Path(string(targets[0]), reference)
	}
	return reference
}

// matcher pairs incoming items with drafts by handle. Those that share one pair up in order.
type matcher map[string][]model.ItemID

func newMatcher(drafts model.Snapshot, kind model.Kind) matcher {
	m := matcher{}
	for _, it := range drafts.Items(kind) {
		m[it.Handle()] = append(m[it.Handle()], it.ID)
	}
	for _, id := range model.FixedIDs() { // A list that the site does not use yet is not among its items.
		if handle := model.NewItem(id).Handle(); id.Kind() == kind && !slices.Contains(m[handle], id) {
			m[handle] = append(m[handle], id)
		}
	}
	return m
}

// take returns the next draft with a handle, or the id for a new item.
func (m matcher) take(kind model.Kind, handle string) model.ItemID {
	ids := m[handle]
	if len(ids) == 0 {
		return model.NewItemID(kind)
	}
	m[handle] = ids[1:]
	return ids[0]
}
