package web

import (
	"errors"

	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showAccount(r *request) error {
	signIns, signInsErr := a.accounts.SignIns(r.Context(), r.User)
	passkeys, passkeysErr := a.Store.Passkeys(r.Context(), r.User.ID)
	mustEnrol, enrolErr := a.accounts.MustEnrol(r.Context(), r.User)
	tokens, tokensErr := a.Store.Tokens(r.Context(), r.User.ID)
	if err := errors.Join(signInsErr, passkeysErr, enrolErr, tokensErr); err != nil {
		return err
	}
	screen := admin.AccountScreen{
		SignIns:      signIns,
		ThisSignIn:   r.SignIn.ID,
		Passkeys:     passkeys,
		PasskeysWork: a.accounts.PasskeysWork(),
		MustEnrol:    mustEnrol,
		SendsMail:    a.Mailer != nil,
		Tokens:       tokens,
		Now:          a.Store.Now(),
	}
	kept, err := a.Store.KeptTexts(r.Context(), r.User.ID)
	if err != nil {
		return err
	}
	if len(kept) > 0 {
		screen.Unsaved = admin.KeptURL(kept[0])
	}
	return r.render(admin.Account(screen))
}
