package model

import (
	"fmt"
	"slices"
	"time"
)

// Problem is a reason why an item cannot be published, or, as a warning, should be looked at first.
type Problem struct {
	Item Item
	// Path is the slot or list that is wrong. It is empty when the whole item is.
	Path    string
	Fix     Message
	Warning bool
	// Cause is set when the problem comes from a change to another item, or from that item's being left out.
	Cause ItemID
	// Excerpt places a problem within a body: it is a link's address, or the start of a line.
	Excerpt string
}

// Problem makes a problem with one of the item's slots.
func (it Item) Problem(path string, fix Message) Problem {
	return Problem{Item: it, Path: path, Fix: fix}
}

// Warning makes a problem that does not block publishing.
func (it Item) Warning(path string, fix Message) Problem {
	return Problem{Item: it, Path: path, Fix: fix, Warning: true}
}

// Field names what is wrong within the item: the field, the list entry and the language.
func (p Problem) Field() Message {
	for list := range p.Item.Lists() {
		if list.Key == p.Path {
			return Message{Format: list.Label}
		}
	}
	if slot, found := p.Item.Slot(p.Path); found {
		return slot.Label()
	}
	return p.Item.Kind().Label()
}

func (p Problem) Error() string {
	return fmt.Sprintf("%s: %v: %v", Path(p.Item.Key(), p.Path), p.Field(), p.Fix)
}

// Problems is a list of problems and warnings.
type Problems []Problem

// Blocking returns those that are not warnings.
func (ps Problems) Blocking() Problems {
	return ps.where(func(p Problem) bool { return !p.Warning })
}

// Warnings returns those that do not block publishing.
func (ps Problems) Warnings() Problems {
	return ps.where(func(p Problem) bool { return p.Warning })
}

// Of returns those of one item.
func (ps Problems) Of(id ItemID) Problems {
	return ps.where(func(p Problem) bool { return p.Item.ID == id })
}

// CausedBy returns those that another item has caused.
func (ps Problems) CausedBy(id ItemID) Problems {
	return ps.where(func(p Problem) bool { return p.Cause == id })
}

// At returns those of one slot or list.
func (ps Problems) At(path string) Problems {
	return ps.where(func(p Problem) bool { return p.Path == path })
}

func (ps Problems) where(keep func(Problem) bool) Problems {
	var kept Problems
	for _, p := range ps {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// Sort orders problems by item, keeping each item's own order.
func (ps Problems) Sort() {
	slices.SortStableFunc(ps, func(a, b Problem) int { return CompareIDs(a.Item.ID, b.Item.ID) })
}

// Check finds the problems that the item has by itself.
func (it Item) Check() Problems {
	var problems Problems
	for slot := range it.Slots() {
		if fix := it.checkSlot(slot); !fix.IsZero() {
			problems = append(problems, it.Problem(slot.Path, fix))
		}
	}
	if acrossFields := it.Kind().declaration().check; acrossFields != nil {
		problems = append(problems, acrossFields(it)...)
	}
	return append(problems, it.checkSlugs()...)
}

// WarningsAt finds what the passing of time has made doubtful.
func (it Item) WarningsAt(now time.Time) Problems {
	if warn := it.Kind().declaration().warn; warn != nil {
		return warn(it, now)
	}
	return nil
}

func (it Item) checkSlot(slot Slot) Message {
	if !it.ExistsIn(slot.Lang) || slot.List != nil && it.blank(slot.List, slot.Entry) {
		return Message{}
	}
	if value := it.Value(slot); value != "" {
		_, fix := slot.Field.parse(value)
		return fix
	}
	switch {
	case slot.Field.eachAlone:
	case it.Translation(slot) == Missing && slot.Lang == Polish:
		return Say("Add the Polish text: the English one is filled in.")
	case it.Translation(slot) == Missing:
		return Say("Add the English text: the Polish one is filled in.")
	case slot.Field.Required && slot.Field.Type.rule().chosen:
		return Say("Choose one of the options.")
	case slot.Field.Required:
		return Say("Fill this in: it is required.")
	}
	return Message{}
}
