package model

import (
	"slices"
	"time"
)

// HoldReason is how an item came to be held.
// The store's holdRules say which replaces which, and which end with their change.
type HoldReason string

// The reasons for a hold.
const (
	HeldAsNew      HoldReason = "new"
	HeldByHand     HoldReason = "marked"
	HeldByRollback HoldReason = "rollback"
	// HeldAgain is for text that was held, then left the draft, and has been brought back.
	HeldAgain HoldReason = "returned"
	// HeldAfterEmbargo is for an embargo that was cut short, which a slip of the hand can do.
	HeldAfterEmbargo HoldReason = "embargo"
	// HeldWithItem is for an attachment, while the item that it belongs to is held or hidden.
	HeldWithItem HoldReason = "attachment"
	// HeldForSchedule lies under a schedule, so that a change stays back if the schedule never runs.
	HeldForSchedule HoldReason = "schedule"
	// HeldByToken is for what a program wrote.
	HeldByToken HoldReason = "token"
	// HeldForReview is for a change that a colleague has been asked about, or has sent back.
	HeldForReview HoldReason = "review"
)

// Hold keeps an item out of every publish that does not name it.
type Hold struct {
	ID     int64
	Reason HoldReason
	Author string
	Via    string
	At     time.Time
}

// CarriesUndone reports whether a draft still has any text that a rollback took off the site.
func CarriesUndone(draft, undone, live Item) bool {
	return slices.ContainsFunc(Diff(live, undone), func(d Difference) bool {
		if d.Reordered {
			return !reordered(undone.Entries(d.Slot.Path), draft.Entries(d.Slot.Path))
		}
		return draft.Value(d.Slot) == d.After
	})
}
