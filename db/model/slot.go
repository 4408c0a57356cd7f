package model

// Slot is one value of one item: a field, in one list entry and one language.
type Slot struct {
	// Path is its key in Item.Values, such as "summary.pl" or "founders.k3f9a2bc.name".
	Path  string
	Field *Field
	Lang  Lang
	// List, Entry and Position (from 1) place a slot that is part of a list.
	List     *Field
	Entry    string
	Position int
}

// FieldPath is the path without its language.
func (s Slot) FieldPath() string {
	if s.Lang == "" {
		return s.Path
	}
	return s.Path[:len(s.Path)-len(s.Lang)-1]
}

// In is the same slot in another language.
func (s Slot) In(lang Lang) Slot {
	s.Path, s.Lang = Path(s.FieldPath(), string(lang)), lang
	return s
}

// FieldLabel names the slot's field, and its place if it is in a list.
func (s Slot) FieldLabel() Message {
	switch {
	case s.List == nil:
		return Message{Format: s.Field.Label}
	case s.Field.Label == "":
		return Say("%v, entry %d", Message{Format: s.List.Label}, s.Position)
	default:
		return Say("%v, entry %d: %v", Message{Format: s.List.Label}, s.Position, Message{Format: s.Field.Label})
	}
}

// Label is FieldLabel with the language.
func (s Slot) Label() Message {
	if s.Lang == "" {
		return s.FieldLabel()
	}
	return Say("%v (%v)", s.FieldLabel(), s.Lang.Name())
}

// Path joins the parts of a slot's path, skipping empty ones.
func Path(first string, rest ...string) string {
	for _, part := range rest {
		if part != "" {
			first += "." + part
		}
	}
	return first
}
