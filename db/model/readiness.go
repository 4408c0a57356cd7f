package model

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Readiness says when an item's unpublished change goes out.
type Readiness string

// The states of a change.
const (
	// ReadinessReady goes out with the next publish.
	ReadinessReady Readiness = "ready"
	// ReadinessUnapproved would be ready, but the site requires an approval that it lacks.
	ReadinessUnapproved Readiness = "unapproved"
	// ReadinessHeld goes out only when someone picks it.
	ReadinessHeld Readiness = "held"
	// ReadinessScheduled goes out at its time, or when someone picks it.
	ReadinessScheduled Readiness = "scheduled"
	// ReadinessEmbargoed goes out by no route until its embargo ends.
	ReadinessEmbargoed Readiness = "embargoed"
)

// Readinesses lists the states in the order that screens show them.
func Readinesses() []Readiness {
	return []Readiness{ReadinessReady, ReadinessUnapproved, ReadinessHeld, ReadinessScheduled, ReadinessEmbargoed}
}

// Label names the state.
func (r Readiness) Label() Message {
	switch r {
	case ReadinessUnapproved:
		return Say("Needs approval")
	case ReadinessHeld:
		return Say("Not ready")
	case ReadinessScheduled:
		return Say("Scheduled")
	case ReadinessEmbargoed:
		return Say("Under embargo")
	default:
		return Say("Ready to publish")
	}
}

// ScheduledChange is one item's part in a schedule that is waiting.
type ScheduledChange struct {
	Change
	Schedule int64
	RunAt    time.Time
}

// GivesWayTo reports whether a new schedule of its item would publish the same, or be followed by this, which is older.
func (c ScheduledChange) GivesWayTo(revision RevisionID, at time.Time) bool {
	return c.To >= revision || !c.RunAt.Before(at)
}

// Readiness is the one place that decides whether an item's change goes out.
func (s State) Readiness(id ItemID) Readiness {
	if _, embargoed := s.Embargoes[id]; embargoed {
		return ReadinessEmbargoed
	}
	chosen := s.ChosenReadiness(id)
	if chosen == ReadinessReady && s.LacksApproval(id) {
		return ReadinessUnapproved
	}
	return chosen
}

// ChosenReadiness is the state that staff choose, which lies under an embargo and under the need for an approval.
func (s State) ChosenReadiness(id ItemID) Readiness {
	switch {
	case len(s.Scheduled[id]) > 0:
		return ReadinessScheduled
	case s.Held[id]:
		return ReadinessHeld
	}
	return ReadinessReady
}

// ReadinessStamp differs whenever an item has been held, scheduled or embargoed anew. A screen carries the
// one that it showed, so that nobody overrules a decision that they have not seen.
func (s State) ReadinessStamp(id ItemID) string {
	readiness := s.ChosenReadiness(id)
	stamp := string(readiness)
	if readiness == ReadinessHeld {
		stamp += fmt.Sprint("-", s.Holds[id].ID)
	}
	for _, scheduled := range s.Scheduled[id] {
		stamp += fmt.Sprint("-", scheduled.Schedule)
	}
	if embargo, embargoed := s.Embargoes[id]; embargoed {
		return fmt.Sprint(ReadinessEmbargoed, "-", embargo.Until.Unix(), embargoStampEnd, stamp)
	}
	return stamp
}

const embargoStampEnd = ":"

// KeptBack reports whether an item is held, scheduled or embargoed.
func (s State) KeptBack(id ItemID) bool {
	_, embargoed := s.Embargoes[id]
	return embargoed || s.ChosenReadiness(id) != ReadinessReady
}

// KeptBackSince reports whether an item has been held, scheduled or embargoed since it had a stamp.
func (s State) KeptBackSince(id ItemID, stamp string) bool {
	if _, under, was := strings.Cut(stamp, embargoStampEnd); was && s.Readiness(id) != ReadinessEmbargoed {
		stamp = under
	}
	return s.KeptBack(id) && s.ReadinessStamp(id) != stamp
}

// SayKeptBack is the refusal that follows from KeptBackSince.
func (s State) SayKeptBack(id ItemID) Message {
	if embargo, embargoed := s.Embargoes[id]; embargoed {
		return Sentences(s.SayEmbargo(id, embargo), Say("That has changed since this screen was shown, so nothing was done. Look at it again."))
	}
	if hold := s.Holds[id]; hold.Reason == HeldByToken {
		return SayJustChanged(Author{hold.Author, hold.Via}, s.Named(id))
	}
	if s.Readiness(id) == ReadinessHeld && s.Holds[id].Reason == HeldWithItem {
		return Say("“%v” now stays back with the item that uses it, so nothing was published or scheduled. Look at it again.", s.Named(id).Called())
	}
	return Say("“%v” has been marked as not ready, or scheduled, since this screen was shown, so nothing was done. Look at it again.", s.Named(id).Called())
}

// SayJustChanged is the refusal to act on an item that someone has changed since it was shown.
func SayJustChanged(by Author, it Item) Message {
	return Say("%v changed “%v” a moment ago, so nothing was done. Look at it again, then retry.", by.Label(), it.Called())
}

// Seen is a change as someone saw it, with the ReadinessStamp that their screen showed, if any.
type Seen struct {
	Change
	Stamp string
}

// Pending reports whether an item is among those that Unpublished lists.
func (s State) Pending(id ItemID) bool { return s.Changed(id) || len(s.Scheduled[id]) > 0 }

// Unpublished is Changes, with the items whose draft is what is live but which a schedule will change.
func (s State) Unpublished() []Change {
	changes := s.Changes()
	for id := range s.Scheduled {
		if !s.Changed(id) {
			changes = append(changes, s.ChangeOf(id))
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return CompareIDs(a.Item, b.Item) })
	return changes
}

// Ready lists the changes that a publish takes by default: those that are ready, and the actor's to publish.
func (s State) Ready(actor Actor) []Change {
	return slices.DeleteFunc(s.Changes(), func(c Change) bool {
		return s.Readiness(c.Item) != ReadinessReady || actor.MayChange(c.Item.Kind()) != nil
	})
}
