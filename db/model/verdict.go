package model

import (
	"slices"
	"time"
)

// Verdict is a colleague's answer to a change: an approval, or a request for changes.
type Verdict struct {
	ID, UserID int64
	Author     string
	// It is about the revisions from From up to, and without, VoidedBy, which is zero until the next edit.
	From, VoidedBy RevisionID
	Approves       bool
	// Partial is set if its author wrote some of the change. It then counts only for what others wrote.
	Partial bool
	Note    string
	At      time.Time
}

// Covers reports whether the verdict is about exactly this content.
func (v Verdict) Covers(revision RevisionID) bool {
	return v.From <= revision && (v.VoidedBy == 0 || revision < v.VoidedBy)
}

// Approvals lists those that stand for a change, one for each colleague. A request for changes ends all earlier ones.
func (s State) Approvals(change Change) []Verdict {
	var standing []Verdict
	for _, verdict := range s.Verdicts[change.Item] {
		switch {
		case !verdict.Covers(change.To):
		case !verdict.Approves:
			standing = nil
		case !slices.ContainsFunc(standing, func(v Verdict) bool { return v.UserID == verdict.UserID }):
			standing = append(standing, verdict)
		}
	}
	return standing
}

// Objections lists the requests for changes to exactly this content that their authors have not taken back.
func (s State) Objections(change Change) []Verdict {
	var standing []Verdict
	for _, verdict := range s.Verdicts[change.Item] {
		standing = slices.DeleteFunc(standing, func(v Verdict) bool { return v.UserID == verdict.UserID })
		if verdict.Covers(change.To) && !verdict.Approves {
			standing = append(standing, verdict)
		}
	}
	return standing
}

// Approved reports whether every save in a change has the approval of someone who did not make it.
// Two approvals always do that, since a save has one author.
func (s State) Approved(change Change) bool {
	approvals := s.Approvals(change)
	return len(approvals) > 1 || len(approvals) == 1 && !approvals[0].Partial
}

// LacksApproval reports whether the site's rule keeps an item's draft from going out.
func (s State) LacksApproval(id ItemID) bool {
	return s.ApprovalRequired && s.Changed(id) && !s.Approved(s.ChangeOf(id))
}

// RefuseUnapproved is the gate that every publish and schedule passes. It goes by the revisions that would go out.
func (s State) RefuseUnapproved(changes []Change) error {
	for _, change := range changes {
		if s.ApprovalRequired && change.To != s.Live[change.Item].ID && !s.Approved(change) {
			return Say("“%v” needs a second person's approval of exactly this text, so nothing was published or scheduled. Ask a colleague for a review.", s.Named(change.Item).Called())
		}
	}
	return nil
}

// AwaitsApproval reports whether a schedule would fail for want of one, as after the rule is switched on.
func (s State) AwaitsApproval(schedule Schedule) bool {
	return schedule.State == Waiting && s.RefuseUnapproved(schedule.Changes) != nil
}

// Reviewable reports whether an item's draft is not what is live. Unlike Changed, it counts a hidden one.
func (s State) Reviewable(id ItemID) bool { return s.Drafts[id].Digest != s.Live[id].Digest }

// Attached lists the changed images and files that an item's draft uses, which are reviewed with it.
func (s State) Attached(id ItemID) []ItemID {
	used := s.Drafts.LibraryUsedBy(s.Drafts.Item(id))
	return slices.DeleteFunc(used, func(other ItemID) bool { return other == id || !s.Changed(other) })
}

// FollowsItem reports whether letting an item go also decides on a held image or file that it uses.
// It does not if somebody holds that apart, or a token has replaced it by itself, or another item keeps it back.
func (s State) FollowsItem(attachment, item ItemID) bool {
	switch s.Holds[attachment].Reason {
	case HeldWithItem:
	case HeldByToken:
		if s.Live.Shows(attachment) && s.Holds[item].Reason != HeldByToken {
			return false
		}
	default:
		return false
	}
	var keepers []Item
	for id, draft := range s.Drafts {
		if id != item && draft.Item.HasEmbargo() && (s.Held[id] || draft.Item.Hidden()) {
			keepers = append(keepers, draft.Item)
		}
	}
	// A new file is public only through what uses it, and the item cannot go out without it.
	needed := !s.Live.Shows(attachment) && !s.Drafts.Item(attachment).flag("always")
	return needed || !slices.Contains(s.Drafts.LibraryUsedBy(keepers...), attachment)
}

// ReadiedWith reports whether an item's review can lift the hold of a change that it shows.
func (s State) ReadiedWith(id, item ItemID) bool {
	return s.ChosenReadiness(id) == ReadinessHeld && (id == item || s.FollowsItem(id, item))
}

// ReviewRequest asks one colleague to look at an item's change.
type ReviewRequest struct {
	ID                  int64
	Item                ItemID
	AskerID, ReviewerID int64
	Asker               Author
	Reviewer            string
	// ReviewerGone is set if their account has been disabled since.
	ReviewerGone bool
	Note         string
	AskedAt      time.Time
	Answered     bool
}

// AnswerTo is the reviewer's latest verdict, if they have answered.
func (s State) AnswerTo(request ReviewRequest) (Verdict, bool) {
	for _, verdict := range slices.Backward(s.Verdicts[request.Item]) {
		if request.Answered && verdict.UserID == request.ReviewerID {
			return verdict, true
		}
	}
	return Verdict{}, false
}
