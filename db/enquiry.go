package db

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// sameEnquiryWithin is how long the same text, sent again, is still one enquiry. It covers a double
// click, and a second try after a write that was reported to have failed but landed.
const sameEnquiryWithin = 24 * time.Hour

// documentOf leaves markup as it is. Escaped, it would take six times the room that the form's limit allows.
func documentOf(text model.EnquiryText) string {
	var document strings.Builder
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Plain data into memory cannot fail.
	return document.String()
}

func (tx *tx) addEnquiry(e model.Enquiry) error {
	document := documentOf(e.EnquiryText)
	sum := sha256.Sum256([]byte(document))
	digest, received := hex.EncodeToString(sum[:]), e.ReceivedAt.UnixMilli()
	repeated, err := one(tx, scalar[bool],
		`SELECT EXISTS (SELECT 1 FROM enquiries WHERE digest = ? AND abs(received_at - ?) < ?)`,
		digest, received, sameEnquiryWithin.Milliseconds())
	if err != nil || repeated {
		return err
	}
	id, err := tx.insert(`INSERT INTO enquiries (received_at, collected_at, digest, promised_days, state)
		VALUES (?, ?, ?, ?, ?)`,
		received, max(received, tx.now.UnixMilli()), digest, e.PromisedDays, e.State)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO enquiry_texts VALUES (?, zeroblob((SELECT page_size FROM pragma_page_size)), ?)`,
		id, document)
	if err != nil || e.State == model.EnquirySpam {
		return err
	}
	return tx.queueLetters(model.MailEnquiry)
}

const selectEnquiries = `SELECT e.id, received_at, state, version, promised_days,
	ifnull(u.id, 0), ifnull(u.name, ''), ifnull(u.email, ''),
	(SELECT document FROM enquiry_texts WHERE enquiry_id = e.id) FROM enquiries e LEFT JOIN users u ON u.id = owner_id `

func enquiryColumns(e *model.Enquiry) []any {
	return []any{
		&e.ID, millis{&e.ReceivedAt}, &e.State, &e.Version, &e.PromisedDays, &e.Owner.ID, &e.Owner.Name,
		&e.Owner.Email, fromJSON{&e.EnquiryText},
	}
}

// Enquiry returns the enquiry with a number.
func (s *Store) Enquiry(ctx context.Context, id int64) (model.Enquiry, error) {
	return read(ctx, s, func(tx *tx) (model.Enquiry, error) { return tx.enquiry(id) })
}

func (tx *tx) enquiry(id int64) (model.Enquiry, error) {
	enquiry, err := one(tx, enquiryColumns, selectEnquiries+`WHERE e.id = ?`, id)
	if errors.Is(err, ErrNotFound) {
		return enquiry, erasedEnquiry{id}
	}
	return enquiry, err
}

type erasedEnquiry struct{ id int64 }

func (e erasedEnquiry) Error() string { return e.Unwrap()[0].Error() }
func (e erasedEnquiry) Unwrap() []error {
	return []error{
		model.Say("There is no enquiry %s. It may have been erased.", model.EnquiryNumber(e.id)),
		ErrNotFound,
	}
}

// EnquiryFilter picks enquiries. Its zero values pick everything.
type EnquiryFilter struct {
	State         model.EnquiryState
	Offset, Limit int
	// Keep narrows them further, before Offset and Limit count them. It may be nil.
	Keep func(model.Enquiry) bool
}

// Enquiries lists them, newest first.
func (s *Store) Enquiries(ctx context.Context, f EnquiryFilter) ([]model.Enquiry, error) {
	return read(ctx, s, func(tx *tx) ([]model.Enquiry, error) {
		ids, err := all(tx, scalar[int64],
			`SELECT id FROM enquiries WHERE ?1 IN ('', state) ORDER BY received_at DESC, id DESC`, f.State)
		if err != nil {
			return nil, err
		}
		skip := f.Offset
		if f.Keep == nil {
			ids, skip = ids[min(skip, len(ids)):], 0
		}
		var found []model.Enquiry
		for _, id := range ids {
			enquiry, err := tx.enquiry(id)
			switch {
			case err != nil:
				return nil, err
			case f.Keep != nil && !f.Keep(enquiry):
			case skip > 0:
				skip--
			default:
				found = append(found, enquiry)
			}
			if f.Limit > 0 && len(found) == f.Limit {
				break
			}
		}
		return found, nil
	})
}

// EnquiryCounts says how many there are in each state.
func (s *Store) EnquiryCounts(ctx context.Context) (map[model.EnquiryState]int, error) {
	return read(ctx, s, func(tx *tx) (map[model.EnquiryState]int, error) {
		var (
			state model.EnquiryState
			count int
		)
		counts := map[model.EnquiryState]int{}
		return counts, tx.each([]any{&state, &count}, func() { counts[state] = count },
			`SELECT state, count(*) FROM enquiries GROUP BY state`)
	})
}

// LateEnquiries counts the open ones that are past the promised time.
func (s *Store) LateEnquiries(ctx context.Context, zone *time.Location) (int, error) {
	return read(ctx, s, func(tx *tx) (late int, err error) {
		var e model.Enquiry
		err = tx.each([]any{millis{&e.ReceivedAt}, &e.State, &e.PromisedDays}, func() {
			if e.Late(tx.now, zone) {
				late++
			}
		}, `SELECT received_at, state, promised_days FROM enquiries WHERE state IN (?, ?)`,
			model.EnquiryNew, model.EnquiryInHand)
		return late, err
	})
}

// SeenEnquiry is an enquiry as a screen showed it.
type SeenEnquiry struct {
	ID      int64
	Version int
}

// HandleEnquiries moves them all to a state, or none if a colleague has moved one since it was seen.
// owner is whom they are in hand with. In the other states it is not used.
func (s *Store) HandleEnquiries(
	ctx context.Context, actor model.Actor, seen []SeenEnquiry, state model.EnquiryState, owner int64,
) error {
	if err := actor.MayReadEnquiries(); err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		for _, each := range seen {
			if err := tx.handleEnquiry(actor, each, state, owner); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *tx) handleEnquiry(actor model.Actor, seen SeenEnquiry, state model.EnquiryState, owner int64) error {
	enquiry, err := tx.enquiry(seen.ID)
	if err != nil {
		return err
	}
	said := state.Label()
	switch state {
	case model.EnquiryInHand:
		user, err := tx.user(owner)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if !user.TakesEnquiries() {
			return model.Say("Choose a publisher or an admin to take the enquiry.")
		}
		said = model.Say("In hand with %s", user.Email)
	case model.EnquiryDone:
		owner = cmp.Or(enquiry.Owner.ID, actor.UserID)
	default:
		owner = 0
	}
	if enquiry.State == state && enquiry.Owner.ID == owner { // A double click, or a colleague did the same.
		return nil
	}
	if enquiry.Version != seen.Version {
		return changedEnquiry(seen.ID)
	}
	err = tx.exec(`UPDATE enquiries SET state = ?, owner_id = ?, version = version + 1 WHERE id = ?`,
		state, nullable(owner), seen.ID)
	if err != nil {
		return err
	}
	if state == model.EnquiryInHand && owner != actor.UserID {
		if err := tx.queueLetter(owner, model.MailHandOver); err != nil {
			return err
		}
	}
	return tx.auditSaying(actor, model.EnquiryHandled, model.EnquiryNumber(seen.ID), said)
}

func changedEnquiry(id int64) error {
	return model.Say("Enquiry %s has changed since this screen was shown, so nothing was done. This is how it stands now.", model.EnquiryNumber(id))
}
