package model

import "time"

// Action is something that the audit log records. The ones on drafts also label revisions.
type Action string

// The actions. Their prefixes group them for filtering.
const (
	Created Action = "content.create"
	Edited  Action = "content.edit"
	// Cut labels only revisions: it is an edit that removed much text.
	Cut       Action = "content.cut"
	Deleted   Action = "content.delete"
	Restored  Action = "content.restore"
	Replaced  Action = "content.replace"
	Discarded Action = "content.discard"

	MarkedReady    Action = "content.ready"
	MarkedNotReady Action = "content.hold"

	ReviewAsked     Action = "review.ask"
	ReviewWithdrawn Action = "review.withdraw"
	Approved        Action = "review.approve"
	ChangesAsked    Action = "review.ask-changes"
	Commented       Action = "review.comment"
	Shared          Action = "review.share"
	ShareRevoked    Action = "review.unshare"

	Imported     Action = "import.apply"
	ImportUndone Action = "import.undo"
	// These two name each item of an import, and of its undoing.
	ItemImported   Action = "import.apply-item"
	ItemUnimported Action = "import.undo-item"

	Published          Action = "release.publish"
	RolledBack         Action = "release.rollback"
	TookOver           Action = "release.take-over"
	Scheduled          Action = "release.schedule"
	ScheduleCancelled  Action = "release.unschedule"
	TakenOutOfSchedule Action = "release.unschedule-item"

	// These name an enquiry by its number alone.
	EnquiryHandled Action = "enquiry.handle"
	EnquiryErased  Action = "enquiry.erase"
	EnquiryExpired Action = "enquiry.expire"

	SignedIn     Action = "sign-in.success"
	SignInFailed Action = "sign-in.failure"
	SignedOut    Action = "sign-in.end"

	UserAdded           Action = "account.add"
	UserChanged         Action = "account.change"
	UserDisabled        Action = "account.disable"
	UserEnabled         Action = "account.enable"
	UserReset           Action = "account.reset"
	PasswordChanged     Action = "account.password"
	SecondFactorChanged Action = "account.second-factor"
	TokenAdded          Action = "account.token-add"
	TokenRevoked        Action = "account.token-revoke"
	ApprovalRuleChanged Action = "account.approval-rule"

	BackedUp       Action = "data.backup"
	BackupRestored Action = "data.restore"
	Repaired       Action = "data.repair"
	Pruned         Action = "data.prune"
	PruningChosen  Action = "data.daily-prune"
	ClockTrusted   Action = "data.clock"
)

// Label says what happened.
func (a Action) Label() Message {
	label, known := map[Action]Message{
		Created: Say("Created"), Edited: Say("Edited"), Cut: Say("Removed much text"),
		Deleted: Say("Deleted"), Restored: Say("Restored"), Discarded: Say("Discarded a draft"),
		Replaced:    Say("Replaced a file"),
		MarkedReady: Say("Marked as ready"), MarkedNotReady: Say("Marked as not ready"),
		TakenOutOfSchedule: Say("Took out of a schedule"),
		ReviewAsked:        Say("Asked for a review"), ReviewWithdrawn: Say("Withdrew a request for review"),
		Approved: Say("Approved a change"), ChangesAsked: Say("Asked for changes"), Commented: Say("Commented"),
		Shared: Say("Shared a draft"), ShareRevoked: Say("Revoked a link"),
		TokenAdded: Say("Made a token"), TokenRevoked: Say("Revoked a token"),
		ApprovalRuleChanged: Say("Changed the rule on approvals"),
		Imported:            Say("Imported"), ImportUndone: Say("Undid an import"),
		ItemImported: Say("Changed by an import"), ItemUnimported: Say("Changed by undoing an import"),
		Published: Say("Published"), RolledBack: Say("Made a rollback"), TookOver: Say("Took over the bucket"),
		Scheduled: Say("Scheduled a publish"), ScheduleCancelled: Say("Cancelled a scheduled publish"),
		EnquiryHandled: Say("Moved an enquiry"), EnquiryErased: Say("Erased an enquiry"),
		EnquiryExpired: Say("Erased an enquiry for its age"),
		SignedIn:       Say("Signed in"), SignInFailed: Say("Failed to sign in"), SignedOut: Say("Signed out"),
		UserAdded: Say("Added a user"), UserChanged: Say("Changed a user"), UserReset: Say("Reset a user"),
		UserDisabled: Say("Disabled a user"), UserEnabled: Say("Enabled a user"),
		PasswordChanged: Say("Set a password"), SecondFactorChanged: Say("Changed a second factor"),
		BackedUp: Say("Made a backup"), BackupRestored: Say("Restored a backup"),
		Repaired: Say("Repaired the bucket"), Pruned: Say("Pruned the bucket"),
		PruningChosen: Say("Changed daily pruning"), ClockTrusted: Say("Confirmed the server's date"),
	}[a]
	if !known {
		return Verbatim(string(a))
	}
	return label
}

// IsEdit reports whether a revision was made by typing.
func (a Action) IsEdit() bool { return a == Edited || a == Cut }

// Event is one line of the audit log.
type Event struct {
	ID              int64
	At              time.Time
	Actor, Address  string
	Action          Action
	Subject, Detail string
	// Said is Detail as a message, if Imprint wrote it.
	Said *Message
	// Via names the token that Actor acted through, if any.
	Via string
}

// HistoryEntry is one step in an item's history: a revision, or a burst of autosaves by one
// person, which stands for the last of them.
type HistoryEntry struct {
	Revision RevisionID
	Action   Action
	Author   string
	At       time.Time
	Saves    int
	// Previous is the revision before its first save, or zero.
	Previous RevisionID
	// Release is the number of the first release that published it, or zero.
	Release int
	// Via names the token that Author saved through, if any.
	Via string
}

// Import is a batch that can be undone.
type Import struct {
	ID             int64
	Source, Author string
	At             time.Time
	Changes        []Change
	Undone         bool
	// Undo is the import that undid this one, and LeftAlone how many later changes it did not touch.
	Undo      int64
	LeftAlone int
	// Undoes is set on such an import, to the one that it undid.
	Undoes int64
	// Via names the token that Author imported through, if any.
	Via string
}

// UndoPlan is what taking an import back would do.
type UndoPlan struct {
	Import Import
	// Batch holds only edits that change something.
	Batch Batch
	// LeftAlone accounts for what cannot be taken back.
	LeftAlone []Message
}

// StarterName is what the import of the starter content is logged as.
const StarterName = "starter.json"
