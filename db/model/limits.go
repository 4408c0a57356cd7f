package model

import "unicode/utf8"

// Past one of these, a save or an import is refused with nothing changed.
const (
	// MaxPages counts pages and articles together.
	MaxPages       = 5000
	MaxServices    = 200
	MaxPeople      = 200
	MaxListEntries = 5000
	MaxBodyBytes   = 200 << 10
	MaxTextRunes   = 2000
	maxCSSBytes    = 32 << 10

	MaxFileBytes   = 50 << 20
	MaxImageBytes  = 10 << 20
	MaxImagePixels = 40_000_000

	// MaxImportBytes also bounds what a compressed file unpacks to.
	MaxImportBytes        = 200 << 20
	MaxBrowserImportBytes = 20 << 20
	// MaxBrowserContentBytes is for a content file or its archive, whose pictures wait on disk.
	MaxBrowserContentBytes = 10 << 30
)

// Markdown past one of these is saved, but is a problem. They are checked before the costly
// part of parsing, where 200 KB of "[a](" takes seconds and a wide, sparse table gigabytes.
const (
	MaxNesting        = 32
	MaxParagraphBytes = 10 << 10
	MaxBlocks         = 100
	MaxTableCells     = 50_000
	MaxRenderedBytes  = 2 << 20
)

// MaxSlugLength keeps every path short enough to be a file name.
const MaxSlugLength = 100

// CheckLimits returns a Problem for the first text or list that is too long to save.
func (it Item) CheckLimits() error {
	for field := range it.Lists() {
		if fix := CheckEntryCount(len(it.Entries(field.Key))); !fix.IsZero() {
			return it.Problem(field.Key, fix)
		}
	}
	for slot := range it.Slots() {
		if fix := slot.Field.checkSize(it.Values[slot.Path]); !fix.IsZero() {
			return it.Problem(slot.Path, fix)
		}
	}
	return nil
}

// CheckLength says how to fix a text, other than a body, that is too long.
func CheckLength(text string) Message { return checkRunes(text, MaxTextRunes) }

func checkRunes(text string, most int) Message {
	if length := utf8.RuneCountInString(text); length > most {
		return Say("This text has %d characters, and the limit is %d. Shorten it.", length, most)
	}
	return Message{}
}

// CheckEntryCount says how to fix a list that is too long.
func CheckEntryCount(count int) Message {
	if count > MaxListEntries {
		return Say("This list has %d entries, and the limit is %d. Remove some.", count, MaxListEntries)
	}
	return Message{}
}
