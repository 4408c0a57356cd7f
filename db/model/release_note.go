package model

import "strings"

// The English of the notes that Imprint gives a release by itself. The first two are followed by a release's
// number and by a service id.
const (
	RollbackNote  = "Rollback to release "
	WithdrawNote  = "Withdrew "
	ClockNote     = "A sunset or a renewal fell due"
	RepairNote    = "Repair"
	DemoNote      = "Demo content"
	DemoMovedNote = "The demo's new address"
)

// ReadOldNote tells Imprint's own notes from those of staff where only their English was stored, up to schema 17.
// The audit log never changes, so no migration could do it.
func ReadOldNote(note string) Message {
	if number, found := strings.CutPrefix(note, RollbackNote); found && !strings.Contains(number, " ") {
		return Say("Rollback to release %s", number)
	}
	if service, found := strings.CutPrefix(note, WithdrawNote); found && !strings.Contains(service, " ") {
		return Say("Withdrew %s", service)
	}
	switch note {
	case ClockNote, RepairNote, DemoNote, DemoMovedNote:
		return Message{Format: note}.reworded()
	}
	return Verbatim(note)
}
