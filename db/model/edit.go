package model

import (
	"bytes"
	"io"
)

// Edit replaces or deletes one draft, as part of a Batch.
type Edit struct {
	// From is the revision that the edit was worked out from: zero for a new item.
	// The batch is refused if the draft has moved on since.
	From RevisionID
	// Item is stored with its Stale marks as given.
	Item   Item
	Delete bool
	// KeepSchedule leaves the item's scheduled changes in place. Deleting an item, discarding its
	// draft or undoing its import otherwise takes it out of every schedule.
	KeepSchedule bool
	// BringsBack lists the earlier revisions that its text comes from. If one was held, the item is held again.
	BringsBack []RevisionID
}

// Batch is a set of edits that are stored together or not at all.
type Batch struct {
	Edits []Edit
	// Files holds, by hash, the bytes of the image files that the edits bring in.
	Files map[string][]byte
	// Spooled is Files for those that wait on disk.
	Spooled map[string]*io.SectionReader
	// Bookmark is that of the content file which it comes from.
	Bookmark string
}

// OpenFile reads one of the batch's files from its start. It is nil if there is no such file.
func (b Batch) OpenFile(hash string) io.Reader {
	if spooled, found := b.Spooled[hash]; found {
		return io.NewSectionReader(spooled, 0, spooled.Size())
	}
	if data, found := b.Files[hash]; found {
		return bytes.NewReader(data)
	}
	return nil
}
