// Package mail tells staff what happened while they were away, and delivers one-time links.
//
// Mail is no safe place, so a letter says only that there is something to see in the back-office.
package mail

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/collect"
)

const (
	tickInterval = 2 * time.Second
	longestPause = 15 * time.Minute
)

// Mailer is safe for concurrent use.
type Mailer struct {
	Server   Server
	Store    *db.Store
	AdminURL string
	// Backups and Collector are watched for failures. Either may be nil.
	Backups   *backup.Keeper
	Collector *collect.Collector
	Log       *slog.Logger

	sending sync.Mutex
	// retries is by the key of each mail that is failing.
	retries map[bundleKey]model.Retry
	// links holds the last link of each user, by id.
	links sync.Map

	mu    sync.Mutex
	state State
}

// State is how mail stands.
type State struct {
	Waiting int
	// Retry is that of the mail which has been failing for longest.
	Retry model.Retry
	// Dropped says why the last mail that was given up on was. A test that works clears it.
	Dropped model.Message
}

// State is safe to call while mail is being sent.
func (m *Mailer) State() State {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.state
}

// Run sends what waits until ctx ends. A mail that fails pauses for a little longer each time.
func (m *Mailer) Run(ctx context.Context) {
	for {
		if err := m.tick(ctx, time.Now()); err != nil && ctx.Err() == nil {
			m.Log.Error("cannot send mail", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(tickInterval):
		}
	}
}

// Tick announces any new trouble, and tries every mail that waits. It never pauses.
func (m *Mailer) Tick(ctx context.Context) error { return m.tick(ctx, time.Now().Add(longestPause)) }

// tick tries the mail that is due by a time.
func (m *Mailer) tick(ctx context.Context, dueBy time.Time) error {
	m.sending.Lock()
	defer m.sending.Unlock()
	// A full disk must not hold up the mail that is queued already.
	watchErr := m.announceTroubles(ctx)
	queue, err := m.queue(ctx)
	if err != nil {
		return errors.Join(watchErr, err)
	}
	faults := []error{watchErr}
	retries, state := map[bundleKey]model.Retry{}, State{}
	for _, each := range queue {
		retry := m.retries[each.key]
		if !retry.Waiting(dueBy) {
			retry, err = m.try(ctx, each, retry)
			faults = append(faults, err)
		}
		if !retry.Failing() {
			continue
		}
		retries[each.key] = retry
		state.Waiting++
		if !state.Retry.Failing() || retry.Since.Before(state.Retry.Since) {
			state.Retry = retry
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.retries, m.state.Waiting, m.state.Retry = retries, state.Waiting, state.Retry
	return errors.Join(faults...)
}

// try returns the zero Retry once the mail has left the queue.
func (m *Mailer) try(ctx context.Context, mail queued, retry model.Retry) (model.Retry, error) {
	err := m.Server.send(ctx, mail.message)
	_, isRefused := errors.AsType[refusedAddress](err)
	if isRefused || err != nil && m.Store.Now().Sub(mail.last.QueuedAt) > letterLife {
		m.mu.Lock()
		m.state.Dropped = model.Say("A mail to %s was given up on. %v", mail.to, publish.Explain(err))
		m.mu.Unlock()
	} else if err != nil {
		return retry.After(publish.Explain(err), time.Now(), longestPause), err
	}
	// While it cannot be taken out of the queue, it must not go again at every tick.
	if forgetErr := m.Store.ForgetLetters(context.WithoutCancel(ctx), mail.last); forgetErr != nil {
		now := time.Now()
		return model.Retry{Fault: publish.Explain(forgetErr), Since: now, Next: now.Add(longestPause)}, forgetErr
	}
	return model.Retry{}, err
}

// SendTest mails a user at once, past the queue.
func (m *Mailer) SendTest(ctx context.Context, user model.User) error {
	subject := model.Say("A test from Imprint")
	test := compose(user, subject, model.Say("Mail from Imprint reaches you."), model.Verbatim(m.AdminURL))
	test.id = rand.Text()
	if err := m.Server.send(ctx, test); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.state.Dropped = model.Message{}
	return nil
}
