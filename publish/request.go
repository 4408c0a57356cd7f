package publish

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Request asks for a publish.
type Request struct {
	Actor model.Actor
	// Approve returns the changes to apply to the live snapshot. It is called under the lock,
	// and may be nil for none.
	Approve func(*model.State) []model.Change
	// Expect refuses if what its sender was shown no longer holds. It is called under the lock, and may be nil.
	Expect func(*model.State) error
	Note   string
	// OwnNote is what Imprint says of the release, unless there is a Note.
	OwnNote model.Message
	// Withdraw is a retired service whose document goes at once.
	Withdraw string
	// TakeOver replaces a pointer that this database did not write.
	TakeOver bool
	DryRun   bool
	Progress Reporter
	// Job is stored with the write of the pointer, so that its outcome can be found after a restart.
	Job string

	schedule int64
	// asOf makes a dry run look ahead to that time.
	asOf time.Time
}

// Exactly approves a list that was reviewed earlier.
func Exactly(changes []model.Change) func(*model.State) []model.Change {
	return func(*model.State) []model.Change { return changes }
}

func (r Request) authorise() error {
	if err := r.Actor.MayPublish(); err != nil {
		return err
	}
	if fix := model.CheckLength(r.Note); !fix.IsZero() {
		return fix
	}
	if r.TakeOver || r.Withdraw != "" {
		return r.Actor.MayChange(model.KindVersions)
	}
	return nil
}

func (r Request) expect(state *model.State) error {
	if r.Expect == nil {
		return nil
	}
	return r.Expect(state)
}

func (r Request) note() model.Message {
	switch {
	case r.Note == "" && r.Withdraw != "":
		return model.Say("Withdrew %s", r.Withdraw)
	case r.Note == "" && !r.OwnNote.IsZero():
		return r.OwnNote
	}
	return model.Verbatim(model.OneLine(r.Note))
}
