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
}

// ShareDays lists how long a share may be made to last.
func ShareDays() []int { return []int{1, 7, 14, 30, 90} }

// MaxShareComments is how many comments the reader of one share may leave.
const MaxShareComments = 100

// Sharing is all that the reader of a share may see: what is live, and one draft with its images and files.
func (s State) Sharing(id ItemID) Snapshot {
	snapshot := Snapshot{}
	maps.Copy(snapshot, s.Live)
	draft := s.Drafts[id]
	draft.Item = s.Drafts.Item(id)
	snapshot.Put(draft)
	for _, used := range s.Drafts.LibraryUsedBy(draft.Item) {
		// The new version of a live file may be the secret of another item's embargo.
		_, embargoed := s.Embargoes[used]
		if !embargoed || !s.Live.Shows(used) || draft.Item.HasEmbargo() {
			snapshot.Put(s.Drafts[used])
		}
	}
	return snapshot
}
