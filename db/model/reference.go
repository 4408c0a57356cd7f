package model

// Reference is a slot that points at another item.
type Reference struct {
	Slot   Slot
	Target ItemID
}

// References lists the items that this one's fields point at.
func (it Item) References() []Reference {
	var references []Reference
	fields := it.Fields()
	for i := range fields {
		if field := &fields[i]; field.Managed || !field.IsRef() && field.Type != List {
			continue
		}
		for _, slot := range it.SlotsOf(&fields[i]) {
			if target := it.Values[slot.Path]; target != "" && slot.Field.IsRef() {
				references = append(references, Reference{slot, ItemID(target)})
			}
		}
	}
	return references
}

// refList describes a list of references that the site can do without.
func refList(key, label, add string, to Kind) Field {
	return Field{Key: key, Label: label, Type: List, AddLabel: add, Entry: []Field{{Type: Ref, To: to, Loose: true}}}
}

func (it Item) refs(list string) []ItemID {
	return readList(it, list, func(path string) ItemID { return ItemID(it.Values[path]) })
}
