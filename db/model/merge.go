package model

import "slices"

// Conflict is a slot that two people changed in different ways.
type Conflict struct {
	Slot         Slot
	Mine, Theirs string
}

// Merge applies the changes from base to mine on top of theirs; all three are tidy.
// A slot in conflict keeps their value.
func Merge(base, mine, theirs Item) (Item, []Conflict) {
	merged := theirs.Clone()
	for list := range merged.Lists() {
		merged.SetEntries(list.Key, mergeEntries(list, base, mine, theirs))
	}
	inMine, inTheirs := mine.entrySet(), theirs.entrySet()
	var conflicts []Conflict
	for slot := range merged.Slots() {
		was, my, their := base.Values[slot.Path], mine.Values[slot.Path], theirs.Values[slot.Path]
		switch entry := slot.entryPath(); {
		case entry != "" && !inMine[entry]:
		case entry != "" && !inTheirs[entry], their == was:
			merged.Values[slot.Path] = my
		case my != was && my != their:
			conflicts = append(conflicts, Conflict{Slot: slot, Mine: mine.Value(slot), Theirs: theirs.Value(slot)})
		}
	}
	return merged.Tidy(), conflicts
}

func (s Slot) entryPath() string {
	if s.List == nil {
		return ""
	}
	return Path(s.List.Key, s.Entry)
}

func (it Item) entrySet() map[string]bool {
	set := map[string]bool{}
	for list := range it.Lists() {
		for _, entry := range it.Entries(list.Key) {
			set[Path(list.Key, entry)] = true
		}
	}
	return set
}

// mergeEntries keeps both sides' additions. An entry that one side removed goes, unless the
// other has edited it: losing typed text is worse than having to remove it twice.
func mergeEntries(list *Field, base, mine, theirs Item) []string {
	was := base.Entries(list.Key)
	if mine.Values[list.Key] == base.Values[list.Key] && theirs.Values[list.Key] == base.Values[list.Key] {
		return was
	}
	lead, other := theirs, mine
	if reordered(was, mine.Entries(list.Key)) {
		lead, other = mine, theirs
	}
	survives := func(entry string, holder Item) bool {
		return !slices.Contains(was, entry) || slices.ContainsFunc(EntrySlots(list, entry, 0), func(s Slot) bool {
			return holder.Values[s.Path] != base.Values[s.Path]
		})
	}
	others := other.Entries(list.Key)
	merged := slices.DeleteFunc(lead.Entries(list.Key), func(entry string) bool {
		return !slices.Contains(others, entry) && !survives(entry, lead)
	})
	at := 0
	for _, entry := range others {
		if i := slices.Index(merged, entry); i >= 0 {
			at = i + 1
		} else if survives(entry, other) {
			merged = slices.Insert(merged, at, entry)
			at++
		}
	}
	return merged
}

// reordered reports whether the entries that two lists share are in a different order.
func reordered(before, after []string) bool {
	position := make(map[string]int, len(before))
	for i, entry := range before {
		position[entry] = i
	}
	last := -1
	for _, entry := range after {
		if i, shared := position[entry]; shared {
			if i < last {
				return true
			}
			last = i
		}
	}
	return false
}

// MergeTyping is Merge for a form, where two people may also edit different paragraphs of one body.
// A body's Conflict has both people's other paragraphs on each of its sides, so choosing loses none.
func MergeTyping(base, mine, theirs Item) (Item, []Conflict) {
	merged, conflicts := Merge(base, mine, theirs)
	var left []Conflict
	for _, conflict := range conflicts {
		slot := conflict.Slot
		if merge := slot.Field.Type.rule().merge; merge != nil {
			conflict.Mine, conflict.Theirs = merge(base.Value(slot), conflict.Mine, conflict.Theirs)
			if conflict.Mine == conflict.Theirs {
				merged.Values[slot.Path] = conflict.Mine
				continue
			}
		}
		left = append(left, conflict)
	}
	return merged.Tidy(), left
}
