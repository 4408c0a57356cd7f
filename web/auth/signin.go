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

// Client is the browser behind a request.
type Client struct {
	Address, Browser string
	// Mark is the value that this browser was given when someone last signed in from it, and
	// Known is who that was. Both come from a signed cookie.
	Mark, Known string
}

// Visitor is a user on one of their sign-ins.
type Visitor struct {
	User   model.User
	SignIn model.SignIn
}

// ErrSignedOut means that a token is unknown, revoked or expired.
var ErrSignedOut = errors.New("not signed in")

// SignIn checks a password and starts a sign-in, which is incomplete if the user has a second factor.
func (a *Accounts) SignIn(
	ctx context.Context, client Client, email, password string,
) (token string, user model.User, err error) {
	address, notAddress := model.ParseEmail(strings.TrimSpace(email))
	address = strings.ToLower(address)
	if !notAddress.IsZero() || len(address) > maxEmailLength {
		address = "(not an address)" // It may be a password, typed into the wrong field.
	}
	user, err = a.store.UserByEmail(ctx, address)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return "", user, err
	}
	limits := []limit{accountLimit("account "+address, user), {"address " + client.Address, addressAttempts}}
	// A browser that the owner has used before has an allowance of its own, which nobody else can use up.
	if strings.EqualFold(client.Known, address) {
		limits = []limit{accountLimit("browser "+client.Mark, user)}
	}
	actor := model.Actor{Name: address, Address: client.Address}
	wrong := model.Say("The e-mail address or the password is wrong. Try again.")
	err = a.attempt(ctx, actor, wrong, limits, func() (bool, error) {
		right, err := a.matches(ctx, user.PasswordHash, password)
		return right && !user.Disabled, err
	})
	if err == nil {
		token, err = a.Start(ctx, user, client, !user.HasSecondFactor())
	}
	return token, user, err
}

// Start gives a user a new sign-in, with a new token.
func (a *Accounts) Start(ctx context.Context, user model.User, client Client, complete bool) (string, error) {
	token, hash := newToken()
	signIn := model.SignIn{Complete: complete, Address: client.Address, Browser: describeBrowser(client.Browser)}
	return token, a.store.AddSignIn(ctx, user, hash, signIn, a.store.Now().Add(-AbsoluteLimit))
}

// Visitor returns whose token this is, and counts the sign-in as in use.
func (a *Accounts) Visitor(ctx context.Context, token string) (Visitor, error) {
	visitor, err := a.IdleVisitor(ctx, token)
	if err == nil && a.store.Now().Sub(visitor.SignIn.SeenAt) > time.Minute {
		_ = a.store.TouchSignIn(ctx, visitor.SignIn.ID, false) // A full disk must not lock everyone out.
	}
	return visitor, err
}

// IdleVisitor is Visitor for a request that a page makes by itself, which must not keep a sign-in alive.
func (a *Accounts) IdleVisitor(ctx context.Context, token string) (Visitor, error) {
	signIn, err := a.store.SignInByToken(ctx, hashToken(token))
	if errors.Is(err, db.ErrNotFound) || err == nil && a.expired(signIn) {
		return Visitor{}, ErrSignedOut
	} else if err != nil {
		return Visitor{}, err
	}
	user, err := a.store.User(ctx, signIn.UserID)
	if err == nil && user.Disabled {
		return Visitor{}, ErrSignedOut
	}
	return Visitor{User: user, SignIn: signIn}, err
}

func (a *Accounts) expired(signIn model.SignIn) bool {
	now := a.store.Now()
	age := now.Sub(signIn.CreatedAt)
	return age >= AbsoluteLimit || now.Sub(signIn.SeenAt) >= IdleLimit || !signIn.Complete && age >= SecondFactorLimit
}

// SignIns lists a user's sign-ins that still work.
func (a *Accounts) SignIns(ctx context.Context, user model.User) ([]model.SignIn, error) {
	signIns, err := a.store.SignIns(ctx, user.ID)
	return slices.DeleteFunc(signIns, a.expired), err
}

// Confirmed reports whether the visitor has proved who they are recently enough for a sensitive change.
func (a *Accounts) Confirmed(visitor Visitor) bool {
	return a.store.Now().Sub(visitor.SignIn.ConfirmedAt) < ConfirmLimit
}

// describeBrowser turns a User-Agent into something that its owner would recognise.
func describeBrowser(userAgent string) string {
	first := func(pairs ...string) string {
		for pair := range slices.Chunk(pairs, 2) {
			if strings.Contains(userAgent, pair[0]) {
				return pair[1]
			}
		}
		return "?"
	}
	browser := first("Edg/", "Edge", "Firefox/", "Firefox", "Chrome/", "Chrome", "Safari/", "Safari", "curl/", "curl")
	system := first(
		"Android", "Android", "iPhone", "iOS", "iPad", "iOS", "Windows", "Windows", "Mac OS", "macOS", "Linux", "Linux",
	)
	return browser + ", " + system
}
