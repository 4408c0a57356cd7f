package model

import (
	"maps"
	"time"
)

// Share is a link that shows one item's draft to someone without an account. Only the hash of its secret is stored.
type Share struct {
	ID   int64
	Item ItemID
	// Sharer is the address of the user who made it.
	UserID int64
	Sharer string
	// Recipient tells staff whom it is for.
	Recipient            string
	CreatedAt, ExpiresAt time.Time
	// Seen is the latest revision that a person has let it show. A token's later saves stay out of it.
	Seen RevisionID
}

// ShareDays lists how long a share may be made to last.
func ShareDays() []int { return []int{1, 7, 14, 30, 90} }

// MaxShareComments is how many comments the reader of one share may leave.
const MaxShareComments = 100

// Sharing is all that the reader of a share may see:
// what is live, and one item of some drafts with its images and files.
func (s State) Sharing(id ItemID, drafts Snapshot) Snapshot {
	snapshot := Snapshot{}
	maps.Copy(snapshot, s.Live)
	if draft, saved := drafts[id]; saved {
		snapshot.Put(draft)
	}
	own, hasOwn := s.Embargoes[id]
	for _, used := range drafts.LibraryUsedBy(snapshot.Item(id)) {
		// A file may be the secret of another item's embargo.
		if embargo, embargoed := s.Embargoes[used]; !embargoed || embargo.Of == id || hasOwn && !embargo.Outlasts(own) {
			snapshot.Put(drafts[used])
		}
	}
	return snapshot
}

// LatestSave is the last revision of an item, or of an image or a file that it uses.
func (s State) LatestSave(id ItemID) RevisionID {
	latest := s.Head(id)
	for _, used := range s.Drafts.LibraryUsedBy(s.Drafts.Item(id)) {
		latest = max(latest, s.Head(used))
	}
	return latest
}
