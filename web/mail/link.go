package mail

import (
	"context"
	"errors"
	"path"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

// SendLink queues the mail of an invitation or a reset link. It is retried for as long as the link works.
func (m *Mailer) SendLink(ctx context.Context, address string) error {
	user, err := m.accounts().LinkUser(ctx, path.Base(address))
	if err != nil {
		return err
	}
	m.links.Store(user.ID, address)
	return m.Store.QueueLetter(ctx, user.ID, model.MailLink)
}

func (m *Mailer) accounts() *auth.Accounts { return auth.New(m.Store, m.AdminURL) }

// waitingLink is the mail of a user's link, or ErrSpentLink. The link itself is never written down,
// so after a restart a twin is made in its place.
func (m *Mailer) waitingLink(ctx context.Context, user model.User) (message, error) {
	kept, _ := m.links.Load(user.ID)
	address, isKept := kept.(string)
	var err error
	if isKept {
		_, err = m.accounts().LinkUser(ctx, path.Base(address))
	} else {
		address, err = m.accounts().TwinLink(ctx, user)
		if err == nil {
			m.links.LoadOrStore(user.ID, address)
		}
	}
	if err != nil {
		return message{}, err
	}
	issuer, err := m.Store.LinkIssuer(ctx, user.ID)
	if errors.Is(err, db.ErrNotFound) { // The command line has made another since, and has printed it.
		err = auth.ErrSpentLink
	}
	return linkLetter(user, issuer, address, user.LinkExpiresAt.Sub(m.Store.Now())), err
}
