package model

import (
	"slices"
	"time"
)

// State is the drafts beside what is live, at one moment.
type State struct {
	Drafts, Live Snapshot
	// Bin holds the revision that deleted each deleted item.
	Bin map[ItemID]RevisionID
	// Binned holds only what each deleted item was called.
	Binned map[ItemID]Item
	// Held marks the items that have a hold, and Holds says why. Ask Readiness what goes out.
	Held  map[ItemID]bool
	Holds map[ItemID]Hold
	// Scheduled holds each item's scheduled changes, soonest first.
	Scheduled map[ItemID][]ScheduledChange
	// Verdicts holds those on each item's unpublished saves, oldest first. With ApprovalRequired, a change needs them.
	Verdicts         map[ItemID][]Verdict
	ApprovalRequired bool
	// Embargoes holds those that have not ended. It is right from judgedFrom to judgedUntil.
	Embargoes               map[ItemID]Embargo
	judgedFrom, judgedUntil time.Time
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
	case !s.Live.Shows(id) && (!id.Fixed() || len(s.Live) == 0):
		return StatusDraft
	case s.Changed(id):
		return StatusChanged
	}
	return StatusLive
}

// Shows reports whether an item is there, and not hidden.
func (s Snapshot) Shows(id ItemID) bool {
	revision, found := s[id]
	return found && !revision.Item.Hidden()
}

// Changed reports whether publishing the item's draft could change the site.
func (s State) Changed(id ItemID) bool { return Differs(s.Live, s.Drafts, id) }

// Differs reports whether the public could tell two snapshots' versions of an item apart.
func Differs(a, b Snapshot, id ItemID) bool {
	return a[id].Digest != b[id].Digest && (a.Shows(id) || b.Shows(id))
}

// Differing lists the items that differ between two snapshots, in order.
func Differing(a, b Snapshot) []ItemID {
	var ids []ItemID
	shared := 0
	for id, revision := range a {
		other, found := b[id]
		if found {
			shared++
		}
		if revision.Digest != other.Digest && Differs(a, b, id) {
			ids = append(ids, id)
		}
	}
	if shared < len(b) {
		for id := range b {
			if _, seen := a[id]; !seen && Differs(a, b, id) {
				ids = append(ids, id)
			}
		}
	}
	slices.SortFunc(ids, CompareIDs)
	return ids
}

// Changes lists every draft that differs from what is live, ready or not.
func (s State) Changes() []Change {
	var changes []Change
	for _, id := range Differing(s.Live, s.Drafts) {
		changes = append(changes, s.ChangeOf(id))
	}
	return changes
}

// ChangeOf is the step from an item as it is live to its draft.
func (s State) ChangeOf(id ItemID) Change {
	return Change{Item: id, From: s.Live[id].ID, To: s.Head(id)}
}

// Head is an item's latest revision, be it a deletion. It is zero if the item was never saved.
func (s State) Head(id ItemID) RevisionID { return max(s.Drafts[id].ID, s.Bin[id]) }

// Named returns an item to take a name from: its draft or, if that was deleted, what is live or what
// it was last called.
func (s State) Named(id ItemID) Item {
	if draft, exists := s.Drafts[id]; exists {
		return draft.Item
	}
	if binned, found := s.Binned[id]; found && s.Live[id].ID == 0 {
		return binned
	}
	return s.Live.Item(id)
}

// Keys names, as in "page.about", every item that has a draft or an unpublished change.
// Drafts may share a handle: the second is then "page.about~2".
func (s State) Keys() map[ItemID]string {
	items := s.Drafts.All()
	for _, change := range s.Unpublished() {
		if s.Bin[change.Item] != 0 {
			items = append(items, s.Named(change.Item))
		}
	}
	keys := UniqueHandles(items)
	for _, it := range items {
		keys[it.ID] = Path(string(it.Kind()), keys[it.ID])
	}
	return keys
}

// ByKey is the inverse of Keys.
func (s State) ByKey() map[string]ItemID {
	items := map[string]ItemID{}
	for id, key := range s.Keys() {
		items[key] = id
	}
	return items
}

// Zone is the site's time zone. While the draft's is wrong, the live one holds.
func (s State) Zone() *time.Location {
	id := KindSettings.ID()
	if zone, err := time.LoadLocation(s.Drafts.Item(id).Get("timeZone")); err == nil && zone != time.Local {
		return zone
	}
	return Zone(s.Live.Item(id))
}
