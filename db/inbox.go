package db

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// receiptLife outlasts any retry of an edge, which writes under the same name again.
const receiptLife = 30 * 24 * time.Hour

// Arrival is one object of the inbox, read. It holds an enquiry or counts.
type Arrival struct {
	Name    string
	Enquiry *model.Enquiry
	Counts  []inbox.Count
}

// Receive stores each arrival that has not been stored before, so its object can then be deleted at any time.
func (s *Store) Receive(ctx context.Context, arrivals []Arrival) error {
	return s.write(ctx, func(tx *tx) error {
		var counts []inbox.Count
		for _, arrival := range arrivals {
			err := tx.execOne(`INSERT OR IGNORE INTO receipts VALUES (?, ?)`, arrival.Name, tx.now.UnixMilli())
			switch {
			case errors.Is(err, ErrNotFound):
				// An object that cannot be deleted keeps its receipt for as long as it is there.
				err = tx.exec(`UPDATE receipts SET at = ? WHERE name = ?`, tx.now.UnixMilli(), arrival.Name)
			case err == nil && arrival.Enquiry != nil:
				err = tx.addEnquiry(*arrival.Enquiry)
			case err == nil:
				counts = append(counts, arrival.Counts...)
			}
			if err != nil {
				return err
			}
		}
		return tx.addCounts(counts)
	})
}

// ForgetOldReceipts is safe only just after the inbox has been emptied.
func (s *Store) ForgetOldReceipts(ctx context.Context) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`DELETE FROM receipts WHERE at < ?`, tx.now.Add(-receiptLife).UnixMilli())
	})
}

// InboxKey opens what edges have sealed.
func (s *Store) InboxKey(ctx context.Context) (inbox.Key, error) {
	secret, err := s.Option(ctx, InboxSecret)
	if err != nil {
		return inbox.Key{}, err
	}
	if secret == "" {
		return inbox.Key{}, errors.New("the database has no key for the inbox: restore a backup with `imprint restore`")
	}
	return inbox.DeriveKey(secret)
}

// keepInboxSecret gives a database one if it has none. It comes from the cookie key, so that
// a backup from before there were enquiries also opens those that wait.
func (tx *tx) keepInboxSecret() error {
	cookieKey, err := one(tx, scalar[string], `SELECT value FROM options WHERE name = ?`, CookieKey)
	if errors.Is(err, ErrNotFound) { // Its first start was cut short, and the next gives it both.
		return nil
	} else if err != nil {
		return err
	}
	secret := sha256.Sum256([]byte("inbox\x00" + cookieKey))
	return tx.exec(`INSERT OR IGNORE INTO options VALUES (?, ?)`, InboxSecret, hex.EncodeToString(secret[:]))
}
