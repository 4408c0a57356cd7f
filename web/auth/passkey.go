package auth

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"net/url"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"github.com/imprint-cms/imprint/db/model"
)

// PasskeysWork reports whether browsers allow passkeys at the back-office's address.
func (a *Accounts) PasskeysWork() bool {
	_, err := a.relyingParty()
	return err == nil
}

// A passkey checks a PIN or a fingerprint itself, so it is a whole sign-in, not half of one.
func (a *Accounts) relyingParty() (*webauthn.WebAuthn, error) {
	origin, err := url.Parse(a.adminURL)
	if err != nil {
		return nil, err
	}
	_, notIP := netip.ParseAddr(origin.Hostname())
	if notIP == nil || origin.Scheme != "https" && origin.Hostname() != "localhost" {
		return nil, model.Say("Passkeys need the back-office to be at localhost, or at a host name with HTTPS.")
	}
	return webauthn.New(&webauthn.Config{
		RPID: origin.Hostname(), RPDisplayName: "Imprint", RPOrigins: []string{a.adminURL},
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: protocol.ResidentKeyRequired(),
			UserVerification: protocol.VerificationRequired,
		},
	})
}

// holder is a user as the WebAuthn library sees one.
type holder struct {
	user        model.User
	passkeys    []model.Passkey
	credentials []webauthn.Credential
}

func (h *holder) WebAuthnID() []byte                         { return h.user.PasskeyHandle }
func (h *holder) WebAuthnName() string                       { return h.user.Email }
func (h *holder) WebAuthnDisplayName() string                { return h.user.Name }
func (h *holder) WebAuthnCredentials() []webauthn.Credential { return h.credentials }

func (a *Accounts) holder(ctx context.Context, user model.User) (*holder, error) {
	passkeys, err := a.store.Passkeys(ctx, user.ID)
	h := &holder{user: user, passkeys: passkeys, credentials: make([]webauthn.Credential, len(passkeys))}
	for i, passkey := range passkeys {
		err = errors.Join(err, json.Unmarshal(passkey.Credential, &h.credentials[i]))
	}
	return h, err
}

// Ceremony is a challenge for the browser. Its key comes back with the answer, and works once.
type Ceremony struct {
	Key     string `json:"key"`
	Options any    `json:"options"`
}

func passkeyRefused() model.Message {
	return model.Say("That passkey did not work here. Try again, or sign in with your password.")
}

// BeginPasskey starts adding a passkey.
func (a *Accounts) BeginPasskey(ctx context.Context, user model.User) (Ceremony, error) {
	party, partyErr := a.relyingParty()
	h, holderErr := a.holder(ctx, user)
	if err := errors.Join(partyErr, holderErr); err != nil {
		return Ceremony{}, err
	}
	registered := webauthn.Credentials(h.credentials).CredentialDescriptors()
	creation, session, err := party.BeginRegistration(h, webauthn.WithExclusions(registered))
	if err != nil {
		return Ceremony{}, err
	}
	return Ceremony{Key: a.ceremonies.Put(*session), Options: creation.Response}, nil
}

// AddPasskey stores the passkey in the browser's answer to BeginPasskey.
func (a *Accounts) AddPasskey(
	ctx context.Context, user model.User, client Client, name, key string, answer []byte,
) error {
	party, partyErr := a.relyingParty()
	h, holderErr := a.holder(ctx, user)
	if err := errors.Join(partyErr, holderErr); err != nil {
		return err
	}
	session, found := a.ceremonies.Take(key)
	parsed, err := protocol.ParseCredentialCreationResponseBytes(answer)
	notAdded := model.Say("The passkey was not added: it took too long, or the browser's answer was not accepted. Try again.")
	if !found || err != nil {
		return notAdded
	}
	credential, err := party.CreateCredential(h, session, parsed)
	if err != nil {
		return notAdded
	}
	stored, err := json.Marshal(credential)
	if err != nil {
		return err
	}
	if name == "" {
		name = describeBrowser(client.Browser)
	}
	return a.store.AddPasskey(ctx, user.Actor(client.Address), model.Passkey{Name: name, Credential: stored})
}

// BeginPasskeySignIn starts a sign-in. It names no user, so it tells nothing about which exist.
func (a *Accounts) BeginPasskeySignIn(client Client) (Ceremony, error) {
	if err := a.throttle.take([]limit{{"challenge " + client.Address, addressChallenges}}); err != nil {
		return Ceremony{}, err
	}
	party, err := a.relyingParty()
	if err != nil {
		return Ceremony{}, err
	}
	assertion, session, err := party.BeginDiscoverableLogin()
	if err != nil {
		return Ceremony{}, err
	}
	return Ceremony{Key: a.ceremonies.Put(*session), Options: assertion.Response}, nil
}

// SignInWithPasskey checks the browser's answer to BeginPasskeySignIn, and starts a complete sign-in.
func (a *Accounts) SignInWithPasskey(
	ctx context.Context, client Client, key string, answer []byte,
) (token string, user model.User, err error) {
	party, err := a.relyingParty()
	if err != nil {
		return "", user, err
	}
	actor := model.Actor{Name: "(passkey)", Address: client.Address}
	limits := []limit{{"passkey " + client.Address, addressAttempts}}
	err = a.attempt(ctx, actor, passkeyRefused(), limits, func() (bool, error) {
		h, credential := a.verifyPasskey(ctx, party, key, answer)
		if credential == nil || credential.Authenticator.CloneWarning || h.user.Disabled {
			return false, nil
		}
		user = h.user
		return true, a.recordUse(ctx, h, credential)
	})
	if err == nil {
		token, err = a.Start(ctx, user, client, true)
	}
	return token, user, err
}

// verifyPasskey returns a nil credential for any answer that is not right.
func (a *Accounts) verifyPasskey(
	ctx context.Context, party *webauthn.WebAuthn, key string, answer []byte,
) (h *holder, credential *webauthn.Credential) {
	session, found := a.ceremonies.Take(key)
	parsed, err := protocol.ParseCredentialRequestResponseBytes(answer)
	if !found || err != nil {
		return nil, nil
	}
	credential, err = party.ValidateDiscoverableLogin(func(_, handle []byte) (webauthn.User, error) {
		user, err := a.store.UserByPasskeyHandle(ctx, handle)
		if err == nil {
			h, err = a.holder(ctx, user)
		}
		return h, err
	}, session, parsed)
	if err != nil {
		return nil, nil
	}
	return h, credential
}

func (a *Accounts) recordUse(ctx context.Context, h *holder, used *webauthn.Credential) (err error) {
	for i, passkey := range h.passkeys {
		if bytes.Equal(h.credentials[i].ID, used.ID) {
			passkey.Credential, err = json.Marshal(used)
			if err != nil {
				return err
			}
			return a.store.UpdatePasskey(ctx, passkey)
		}
	}
	return nil
}
