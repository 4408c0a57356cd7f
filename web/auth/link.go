package auth

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// LinkPath, with a token after it, is where a one-time link leads.
const LinkPath = "/setup/"

const maxEmailLength = 254

func (a *Accounts) newLink(userID int64, lifetime time.Duration) (string, db.Link) {
	token, hash := newToken()
	link := db.Link{TokenHash: hash, UserID: userID, ExpiresAt: a.store.Now().Add(lifetime)}
	return a.adminURL + LinkPath + token, link
}

// SetupLink returns a new link that creates the first admin, or "" once there is one.
func (a *Accounts) SetupLink(ctx context.Context) (string, error) {
	if exists, err := a.store.HasAdmin(ctx); err != nil || exists {
		return "", err
	}
	address, link := a.newLink(0, SetupLinkLifetime)
	return address, a.store.AddLink(ctx, model.CommandLine(), link)
}

func newUser(email string, role model.Role) (model.User, error) {
	address, fix := model.ParseEmail(strings.TrimSpace(email))
	if !fix.IsZero() {
		return model.User{}, fix
	}
	if len(address) > maxEmailLength {
		fix := model.Say("This text has %d characters, and the limit is %d. Shorten it.", len(address), maxEmailLength)
		return model.User{}, fix
	}
	if !slices.Contains(model.Roles(), role) {
		return model.User{}, model.Say("Choose one of: %s.", "editor, publisher, admin")
	}
	name, _, _ := strings.Cut(address, "@")
	return model.User{Email: strings.ToLower(address), Name: name, Role: role}, nil
}

// Add creates a user who has a password.
func (a *Accounts) Add(ctx context.Context, actor model.Actor, email string, role model.Role, password string) error {
	user, err := newUser(email, role)
	if err != nil {
		return err
	}
	user.PasswordHash, err = a.hashPassword(ctx, password, user.Email)
	if err != nil {
		return err
	}
	_, err = a.store.AddUser(ctx, actor, user)
	return err
}

// Invite creates a user, and returns the link with which they choose their password.
func (a *Accounts) Invite(ctx context.Context, actor model.Actor, email string, role model.Role) (string, error) {
	user, err := newUser(email, role)
	if err != nil {
		return "", err
	}
	user, err = a.store.AddUser(ctx, actor, user)
	if err != nil {
		return "", err
	}
	address, link := a.newLink(user.ID, InvitationLifetime)
	return address, a.store.AddLink(ctx, actor, link)
}

// ChangeEmail corrects a user's address. If they have no password yet, it returns their new link.
func (a *Accounts) ChangeEmail(ctx context.Context, actor model.Actor, user model.User, email string) (string, error) {
	corrected, err := newUser(email, user.Role)
	if err != nil {
		return "", err
	}
	err = a.store.SetEmail(ctx, actor, user, corrected.Email)
	if err != nil || user.PasswordHash != "" || user.Disabled {
		return "", err
	}
	address, link := a.newLink(user.ID, LinkLifetime(user))
	return address, a.store.AddLink(ctx, actor, link)
}

// LinkLifetime is how long a new link for a user works.
func LinkLifetime(user model.User) time.Duration {
	if user.Joined {
		return ResetLinkLifetime
	}
	return InvitationLifetime
}

// Reset removes a user's password and second factors, and returns the link with which they start again.
func (a *Accounts) Reset(ctx context.Context, actor model.Actor, user model.User) (string, error) {
	if user.Disabled {
		return "", model.Say("%s is disabled. Enable the account first.", user.Email)
	}
	address, link := a.newLink(user.ID, LinkLifetime(user))
	return address, a.store.ResetUser(ctx, actor, user, link)
}

// TwinLink returns another address for the link that an admin has made for a user, or ErrSpentLink.
func (a *Accounts) TwinLink(ctx context.Context, user model.User) (string, error) {
	address, link := a.newLink(user.ID, 0)
	return address, spent(a.store.AddTwinLink(ctx, user.ID, link.TokenHash))
}

// ErrSpentLink means that a link is unknown, used or expired.
var ErrSpentLink = errors.New("the link no longer works")

// LinkUser returns whom a link is for, or the zero User if it creates the first admin.
func (a *Accounts) LinkUser(ctx context.Context, token string) (model.User, error) {
	user, err := a.store.LinkUser(ctx, hashToken(token))
	return user, spent(err)
}

func spent(err error) error {
	if errors.Is(err, db.ErrNotFound) {
		return ErrSpentLink
	}
	return err
}

// UseLink spends a link to set a password, a name and a language, and for the first admin an address.
func (a *Accounts) UseLink(
	ctx context.Context, token string, client Client, chosen model.User, password string,
) (model.User, error) {
	user, err := a.LinkUser(ctx, token)
	if err == nil && user.ID == 0 {
		user, err = newUser(chosen.Email, model.Admin)
	}
	if err != nil {
		return user, err
	}
	user.Language = chosen.Language
	if chosen.Name != "" {
		user.Name = chosen.Name
	}
	user.PasswordHash, err = a.hashPassword(ctx, password, user.Email)
	if err != nil {
		return user, err
	}
	user, err = a.store.UseLink(ctx, hashToken(token), user, client.Address)
	return user, spent(err)
}
