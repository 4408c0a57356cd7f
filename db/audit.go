package db

import (
	"context"
	"math"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Audit logs something that no other write of the store records.
func (s *Store) Audit(ctx context.Context, actor model.Actor, action model.Action, subject, detail string) error {
	return s.write(ctx, func(tx *tx) error { return tx.audit(actor, action, subject, detail) })
}

// AuditSaying is Audit with a detail that can be translated.
func (s *Store) AuditSaying(
	ctx context.Context, actor model.Actor, action model.Action, subject string, detail model.Message,
) error {
	return s.write(ctx, func(tx *tx) error { return tx.auditSaying(actor, action, subject, detail) })
}

func (tx *tx) auditSaying(actor model.Actor, action model.Action, subject string, said model.Message) error {
	return tx.auditWith(actor, action, subject, said.Error(), said)
}

// auditWith logs a detail for programs, and the same in words for staff.
func (tx *tx) auditWith(actor model.Actor, action model.Action, subject, detail string, said model.Message) error {
	return tx.exec(`INSERT INTO audit_log (at, actor, via, address, action, subject, detail, said)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		tx.now.UnixMilli(), actor.Name, actor.Via, actor.Address, action, subject, detail, toJSON(said))
}

func (tx *tx) audit(actor model.Actor, action model.Action, subject, detail string) error {
	return tx.exec(`INSERT INTO audit_log (at, actor, via, address, action, subject, detail)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		tx.now.UnixMilli(), actor.Name, actor.Via, actor.Address, action, subject, detail)
}

// EventFilter picks events. Its zero values pick everything.
type EventFilter struct {
	// Groups are the first words of actions, such as "content" or "sign-in".
	Groups  []string
	Without []model.Action
	// Text is looked for in the actor and the subject.
	Text          string
	From, Until   time.Time
	Offset, Limit int
	// Keep narrows the events further, before Offset and Limit count them. It may be nil.
	Keep func(model.Event) bool
}

// Events reads the audit log, newest first.
func (s *Store) Events(ctx context.Context, f EventFilter) ([]model.Event, error) {
	return read(ctx, s, func(tx *tx) ([]model.Event, error) {
		const batch = 200
		var events []model.Event
		skip := f.Offset
		for before := int64(math.MaxInt64); ; {
			read, err := tx.eventsBefore(before, f, batch)
			if err != nil || len(read) == 0 {
				return events, err
			}
			for _, event := range read {
				before = event.ID
				if f.Keep != nil && !f.Keep(event) {
					continue
				}
				if skip > 0 {
					skip--
					continue
				}
				events = append(events, event)
				if len(events) == f.Limit {
					return events, nil
				}
			}
		}
	})
}

func (tx *tx) eventsBefore(id int64, f EventFilter, limit int) ([]model.Event, error) {
	return all(tx, func(e *model.Event) []any {
		return []any{
			&e.ID, millis{&e.At}, &e.Actor, &e.Via, &e.Address, &e.Action, &e.Subject, &e.Detail,
			fromJSON{&e.Said},
		}
	}, `SELECT id, at, actor, via, address, action, subject, detail, said FROM audit_log
		WHERE id < ?7 AND (?1 OR substr(action, 1, instr(action, '.') - 1) IN (SELECT value FROM json_each(?2)))
			AND action NOT IN (SELECT value FROM json_each(?9) WHERE value NOT NULL)
			AND instr(lower(actor || ' ' || subject), lower(?3)) AND at >= ?4 AND (?5 OR at < ?6)
		ORDER BY id DESC LIMIT ?8`,
		len(f.Groups) == 0, toJSON(f.Groups), f.Text,
		f.From.UnixMilli(), f.Until.IsZero(), f.Until.UnixMilli(), id, limit, toJSON(f.Without))
}

// auditEdit logs the first save of a person's burst in an item, whatever else is edited in between.
// A release, or anything but an edit of the item, ends the burst.
func (tx *tx) auditEdit(actor model.Actor, it model.Item) error {
	inBurst, err := one(tx, scalar[bool], `SELECT EXISTS (
		SELECT 1 FROM (SELECT id, at FROM audit_log
			WHERE detail = ?1 AND actor = ?2 AND via = ?5 AND action = ?3 ORDER BY id DESC LIMIT 1) AS edit
		WHERE edit.at > ?4 AND NOT EXISTS (
			SELECT 1 FROM audit_log WHERE id > edit.id AND (action GLOB 'release.*' OR detail = ?1 AND action != ?3)))`,
		it.ID, actor.Name, model.Edited, tx.now.Add(-burstGap).UnixMilli(), actor.Via)
	if err != nil || inBurst {
		return err
	}
	return tx.auditItem(actor, model.Edited, it)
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
