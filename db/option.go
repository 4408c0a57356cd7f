package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// Option names something that belongs to this installation and to no item.
type Option string

// The options. One that was never set is empty.
const (
	SiteID    Option = "site_id"
	CookieKey Option = "cookie_key"
	Demo      Option = "demo"
	// AdminURL is where the server last said that the back-office is, for links made on the command line.
	AdminURL Option = "admin_url"
	// EdgeURL is where the server last had its edge, for a publish from the command line that has no other address.
	EdgeURL Option = "edge_url"
	// BackupPlace is where the server copies its backups, so that no command makes that place public.
	BackupPlace Option = "backup_place"
	// InboxPlace is the server's --inbox, so that commands find it and none lets it overlap the bucket.
	InboxPlace Option = "inbox_place"
	// InboxSecret gives the key that opens enquiries. It never changes.
	InboxSecret Option = "inbox_secret"
	// HasMail is set if the server was last started with a way to send mail.
	HasMail Option = "has_mail"

	// A successful publish remembers these three.
	Bucket  Option = "bucket"
	BaseURL Option = "base_url"
	Mirror  Option = "mirror" // Where the plain copy goes.

	// ClockPaused is set from a restore until a person publishes.
	ClockPaused Option = "clock_paused"
	// DailyPrune is "yes" or "no". It is empty on a site from before the choice existed.
	DailyPrune Option = "daily_prune"
	// LastPruned is when the server last finished its daily prune.
	LastPruned Option = "last_pruned"
	// ClockExpected is the span of time in which this machine's clock is believed.
	ClockExpected Option = "clock_expected"

	SecondFactorRequired Option = "second_factor_required"
	// approvalRequired is read with the State.
	approvalRequired Option = "approval_required"
)

// Option reads an option.
func (s *Store) Option(ctx context.Context, name Option) (string, error) {
	return read(ctx, s, func(tx *tx) (string, error) { return tx.option(name) })
}

func (tx *tx) option(name Option) (string, error) {
	value, err := one(tx, scalar[string], `SELECT value FROM options WHERE name = ?`, name)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return value, err
}

// SetOption sets an option.
func (s *Store) SetOption(ctx context.Context, name Option, value string) error {
	return s.write(ctx, func(tx *tx) error { return tx.setOption(name, value) })
}

func (tx *tx) setOption(name Option, value string) error {
	return tx.exec(`INSERT OR REPLACE INTO options VALUES (?, ?)`, name, value)
}

// requirement is the value of an option that requires something, and what the audit log says of it.
func requirement(required bool) (value string, detail model.Message) {
	if required {
		return "yes", model.Say("required")
	}
	return "", model.Say("not required")
}
