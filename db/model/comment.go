package model

import (
	"slices"
	"time"
)

// Comment is a remark on an item, on one of its slots or on a passage there.
// It is no part of the item, so it is never published.
type Comment struct {
	ID   int64
	Item ItemID
	// ReplyTo is the comment that starts its thread, or zero if it does so itself.
	ReplyTo int64
	// Path is empty for the whole item, and Passage for the whole slot.
	Path, Passage string
	Text          string
	// Author is a user's address or, with a Share, whatever name its reader typed.
	Author string
	Share  int64
	// Recipient is whom that share was made for.
	Recipient string
	At        time.Time
	// ResolvedBy is empty while the thread is open.
	ResolvedBy string
	Replies    []Comment
}

// Tidy returns the comment as it is stored, or says how to fix it.
func (c Comment) Tidy() (Comment, error) {
	c.Passage = OneLine(clean(c.Passage))
	text, err := ReadNote(c.Text)
	if err != nil {
		return c, err
	}
	if text == "" {
		return c, Say("Type a comment first.")
	}
	if !CheckLength(c.Passage).IsZero() {
		return c, Say("That passage is too long. Quote only its first words.")
	}
	c.Text = text
	return c, nil
}

// ReadNote tidies a few lines that one person writes for another.
func ReadNote(typed string) (string, error) {
	note := (&Field{Type: Paragraph}).Tidy(typed)
	if fix := CheckLength(note); !fix.IsZero() {
		return "", fix
	}
	return note, nil
}

// Comments are the threads of one item.
type Comments []Comment

// Open returns those that are not resolved.
func (cs Comments) Open() Comments {
	return slices.DeleteFunc(slices.Clone(cs), func(c Comment) bool { return c.ResolvedBy != "" })
}

// Resolved returns the others.
func (cs Comments) Resolved() Comments {
	return slices.DeleteFunc(slices.Clone(cs), func(c Comment) bool { return c.ResolvedBy == "" })
}

// At returns those on one slot.
func (cs Comments) At(path string) Comments {
	return slices.DeleteFunc(slices.Clone(cs), func(c Comment) bool { return c.Path != path })
}
