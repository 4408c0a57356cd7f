package transfer

import (
	"github.com/imprint-cms/imprint/db/model"
)

// reference is a way for a content file to point at an item.
type reference struct {
	Type model.Type
	Name string
}

// references gives each item that can be pointed at its reference: "service.web-pentest" or
// "page.about" in a menu, and an image's name alone.
func references(drafts model.Snapshot) map[model.ItemID]reference {
	all := map[model.ItemID]reference{}
	for id, handle := range model.UniqueHandles(drafts.All()) {
		if id.Kind() == model.KindImage {
			all[id] = reference{model.ImageRef, handle}
		} else {
			all[id] = reference{model.PageRef, model.Path(string(id.Kind()), handle)}
		}
	}
	return all
}

// matcher pairs incoming items with drafts by handle. Those that share one pair up in order.
type matcher map[string][]model.ItemID

func newMatcher(drafts model.Snapshot, kind model.Kind) matcher {
	m := matcher{}
	for _, it := range drafts.Items(kind) {
		m[it.Handle()] = append(m[it.Handle()], it.ID)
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
