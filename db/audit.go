package db

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Audit logs something that no other write of the store records.
func (s *Store) Audit(ctx context.Context, actor model.Actor, action model.Action, subject, detail string) error {
	return s.write(ctx, func(tx *tx) error { return tx.audit(actor, action, subject, detail) })
}

func (tx *tx) audit(actor model.Actor, action model.Action, subject, detail string) error {
	return tx.exec(`INSERT INTO audit_log (at, actor, address, action, subject, detail) VALUES (?, ?, ?, ?, ?, ?)`,
		tx.now.UnixMilli(), actor.Name, actor.Address, action, subject, detail)
}

// EventFilter picks events. Its zero values pick everything.
type EventFilter struct {
	// Groups are the first words of actions, such as "content" or "sign-in".
	Groups []string
	// Text is looked for in the actor and the subject.
	Text          string
	From, Until   time.Time
	Offset, Limit int
}

// Events reads the audit log, newest first.
func (s *Store) Events(ctx context.Context, f EventFilter) ([]model.Event, error) {
	if f.Limit == 0 {
		f.Limit = -1
	}
	return read(ctx, s, func(tx *tx) ([]model.Event, error) {
		return all(tx, func(e *model.Event) []any {
			return []any{&e.ID, millis{&e.At}, &e.Actor, &e.Address, &e.Action, &e.Subject, &e.Detail}
		}, `SELECT id, at, actor, address, action, subject, detail FROM audit_log
			WHERE (?1 OR substr(action, 1, instr(action, '.') - 1) IN (SELECT value FROM json_each(?2)))
				AND instr(lower(actor || ' ' || subject), lower(?3)) AND at >= ?4 AND (?5 OR at < ?6)
			ORDER BY id DESC LIMIT ?7 OFFSET ?8`,
			len(f.Groups) == 0, toJSON(f.Groups), f.Text, f.From.UnixMilli(), f.Until.IsZero(), f.Until.UnixMilli(), f.Limit, f.Offset)
	})
}

func (tx *tx) auditItem(actor model.Actor, action model.Action, it model.Item) error {
	return tx.audit(actor, action, it.Key(), string(it.ID))
}

func (tx *tx) auditByID(actor model.Actor, action model.Action, id model.ItemID) error {
	draft, err := tx.draft(id)
	if err != nil {
		return err
	}
	it, err := tx.named(draft)
	if err != nil {
		return err
	}
	return tx.auditItem(actor, action, it)
}
