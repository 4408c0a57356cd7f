package model

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// Kind is a kind of item.
type Kind string

// Kinds lists every kind in the order that screens and files show them.
func Kinds() []Kind { return slices.Clone(declared) }

// KindsWhere lists, in order, the kinds that pass a test.
func KindsWhere(keep func(Kind) bool) []Kind {
	return slices.DeleteFunc(Kinds(), func(kind Kind) bool { return !keep(kind) })
}

// Label names the kind.
func (k Kind) Label() Message { return Message{Format: k.declaration().label} }

// Icon is an SVG path on a 20 by 20 grid. It is empty for a kind that has no entry of its own in the menu.
func (k Kind) Icon() string { return k.declaration().icon }

// Menu is the part of the back-office's menu that shows the kind.
func (k Kind) Menu() Menu { return k.declaration().menu }

// Fields describes the kind. The built-in pages differ a little: see Item.Fields.
func (k Kind) Fields() []Field { return k.declaration().fields }

// Field finds one of the kind's fields by its key, or returns nil.
func (k Kind) Field(key string) *Field {
	fields := k.Fields()
	for i := range fields {
		if fields[i].Key == key {
			return &fields[i]
		}
	}
	return nil
}

// Many reports whether staff add and delete items of this kind.
func (k Kind) Many() bool { return k.declaration().many != nil }

// Collection is zero for a kind that is not Many.
func (k Kind) Collection() Collection {
	if many := k.declaration().many; many != nil {
		return *many
	}
	return Collection{}
}

// InLibrary reports whether the kind's items are uploaded, and are public only through those that use them.
func (k Kind) InLibrary() bool { return k.Collection().Prefix != "" }

// HandleFollowsTitle reports whether an item that comes without a handle is given one.
func (k Kind) HandleFollowsTitle() bool {
	return k.Many() && !k.InLibrary() && !k.declaration().handleIsPromise
}

// HasPage reports whether each of the kind's items is a page of the site.
func (k Kind) HasPage() bool { return k.declaration().page != nil }

// ContentForm is how the content file holds the kind.
func (k Kind) ContentForm() ContentForm { return k.declaration().form }

// Role is the least role that may change items of this kind, in the drafts or on the live site.
func (k Kind) Role() Role { return cmp.Or(k.declaration().role, Editor) }

// ID is the ItemID of the only item of a kind that is not Many.
func (k Kind) ID() ItemID { return ItemID(k) }

// ItemID is an item's permanent internal id. It starts with the item's kind, and is never published.
type ItemID string

// NewItemID makes an id that sorts after every earlier one, which gives items their default order.
func NewItemID(kind Kind) ItemID {
	return ItemID(string(kind) + "-" + strings.ReplaceAll(uuid.Must(uuid.NewV7()).String(), "-", ""))
}

// NewEntryID makes a list entry's permanent id.
func NewEntryID() string { return strings.ToLower(rand.Text()[:8]) }

// Kind is the kind of the item.
func (id ItemID) Kind() Kind {
	// A kind's name may have a hyphen of its own.
	for end := range len(id) + 1 {
		if (end == len(id) || id[end] == '-') && declarations[Kind(id[:end])] != nil {
			return Kind(id[:end])
		}
	}
	kind, _, _ := strings.Cut(string(id), "-")
	return Kind(kind)
}

// Fixed reports whether the item always exists: it cannot be added, hidden or deleted.
func (id ItemID) Fixed() bool {
	if d, isKind := declarations[Kind(id)]; isKind {
		return d.many == nil
	}
	return builtIns[id] != nil
}

// FixedIDs lists the items that always exist.
func FixedIDs() []ItemID {
	ids := slices.Clone(builtInOrder)
	for _, kind := range declared {
		if !kind.Many() {
			ids = append(ids, kind.ID())
		}
	}
	return ids
}

// CompareIDs orders items by kind, then built-in pages first, then by age.
func CompareIDs(a, b ItemID) int {
	if first, second := a.Kind(), b.Kind(); first != second {
		return cmp.Compare(first.declaration().place, second.declaration().place)
	}
	return cmp.Or(cmp.Compare(builtInPlace(a), builtInPlace(b)), strings.Compare(string(a), string(b)))
}
