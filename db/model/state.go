package model

import "slices"

// State is the drafts beside what is live, at one moment.
type State struct {
	Drafts, Live Snapshot
	// Bin holds the revision that deleted each deleted item.
	Bin map[ItemID]RevisionID
	// Held marks the items that a rollback undid and nobody has edited since.
	Held map[ItemID]bool
}

// Status is how an item's draft stands against the live site.
type Status string

// The statuses of an item.
const (
	StatusDraft   Status = "draft"
	StatusLive    Status = "live"
	StatusChanged Status = "changed"
	StatusHidden  Status = "hidden"
)

// Label names the status.
func (s Status) Label() Message {
	switch s {
	case StatusLive:
		return Say("Live")
	case StatusChanged:
		return Say("Live with changes")
	case StatusHidden:
		return Say("Hidden")
	default:
		return Say("Draft")
	}
}

// Status reports an item's status.
func (s State) Status(id ItemID) Status {
	switch {
	case s.Drafts[id].Item.Hidden():
		return StatusHidden
	case !s.Live.shows(id) && (!id.Fixed() || len(s.Live) == 0):
		return StatusDraft
	case s.Changed(id):
		return StatusChanged
	}
	return StatusLive
}

func (s Snapshot) shows(id ItemID) bool {
	revision, found := s[id]
	return found && !revision.Item.Hidden()
}

// Changed reports whether publishing the item's draft could change the site.
func (s State) Changed(id ItemID) bool { return Differs(s.Live, s.Drafts, id) }

// Differs reports whether the public could tell two snapshots' versions of an item apart.
func Differs(a, b Snapshot, id ItemID) bool {
	return a[id].Digest != b[id].Digest && (a.shows(id) || b.shows(id))
}

// Differing lists the items that differ between two snapshots, in order.
func Differing(a, b Snapshot) []ItemID {
	var ids []ItemID
	for id := range a {
		if Differs(a, b, id) {
			ids = append(ids, id)
		}
	}
	for id := range b {
		if _, seen := a[id]; !seen && Differs(a, b, id) {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, CompareIDs)
	return ids
}

// Changes lists every unpublished change, the held ones included.
func (s State) Changes() []Change {
	var changes []Change
	for _, id := range Differing(s.Live, s.Drafts) {
		changes = append(changes, Change{Item: id, From: s.Live[id].ID, To: s.Head(id)})
	}
	return changes
}

// Ready lists the changes that a publish takes by default: not held, and the actor's to publish.
func (s State) Ready(actor Actor) []Change {
	return slices.DeleteFunc(s.Changes(), func(c Change) bool {
		return s.Held[c.Item] || actor.MayChange(c.Item.Kind()) != nil
	})
}

// Head is an item's latest revision, be it a deletion. It is zero if the item was never saved.
func (s State) Head(id ItemID) RevisionID { return max(s.Drafts[id].ID, s.Bin[id]) }

// Named returns an item to take a name from: its draft or, if that was deleted, what is live.
func (s State) Named(id ItemID) Item {
	if _, exists := s.Drafts[id]; exists {
		return s.Drafts.Item(id)
	}
	return s.Live.Item(id)
}
