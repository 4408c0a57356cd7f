package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

const (
	// Two bodies at their limit, percent-encoded, and once more for the last acknowledged save.
	maxFormBytes       = 8 << 20
	maxPublicFormBytes = 64 << 10
)

// errAnswered stops a request that a guard has already answered.
var errAnswered = errors.New("answered")

// serve puts a route behind its guards, and turns its error into an answer.
func (a *App) serve(rt route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, incoming *http.Request) {
		r := a.newRequest(w, incoming)
		defer r.cleanUp()
		r.forProgram = rt.Token
		if !rt.Token && a.showAnswer(r) {
			return
		}
		if err := a.admit(r, rt); err != nil {
			a.fail(r, err, nil)
			return
		}
		a.resumeDownload(r)
		if err := rt.handle(r); err != nil {
			a.fail(r, err, rt.screen)
		}
	})
}

func (a *App) admit(r *request, rt route) error {
	// A page that gives no referrer gives no origin either,
	// and over plain HTTP nothing else says where its form is from.
	isNameless := rt.Shared && r.Header.Get("Origin") == "null" && r.Header.Get("Sec-Fetch-Site") == ""
	if !isNameless && a.origins.Check(r.Request) != nil {
		return model.Forbidden{Message: model.Say("That request came from another site, so nothing was done.")}
	}
	if rt.Token {
		return a.admitToken(r)
	}
	if rt.Public {
		return r.readBody(maxPublicFormBytes, false)
	}
	if err := a.identify(r, rt); err != nil {
		return err
	}
	if err := r.readBody(cmp.Or(rt.maxBody, maxFormBytes), rt.maxBody != 0); err != nil {
		a.fail(r, err, rt.screen)
		return errAnswered
	}
	// A body can take minutes to arrive, and its sender may have lost access meanwhile.
	if r.Method == http.MethodPost {
		if err := a.identify(r, rt); err != nil {
			return err
		}
	}
	if err := a.refuseAnothersForm(r, rt); err != nil {
		return err
	}
	if rt.Sensitive && !a.accounts.Confirmed(r.Visitor) {
		return a.confirmPassword(r)
	}
	return nil
}

// identify sets the request's visitor, and refuses one whom the route is not for.
func (a *App) identify(r *request, rt route) error {
	whose := a.accounts.Visitor
	if rt.idle {
		whose = a.accounts.IdleVisitor
	}
	visitor, err := whose(r.Context(), r.token())
	if errors.Is(err, auth.ErrSignedOut) || err == nil && !visitor.SignIn.Complete {
		return a.sendToSignIn(r, rt)
	} else if err != nil {
		return err
	}
	r.Visitor = visitor
	if !visitor.User.Role.Includes(rt.Role) {
		return model.Forbidden{Message: model.Say("Your role does not allow this. Ask an admin if you need it.")}
	}
	if rt.OwnAccount {
		return nil
	}
	return a.insistOnSecondFactor(r, rt)
}

// refuseAnothersForm keeps text from being saved in the name of someone who has signed in since it was typed.
func (a *App) refuseAnothersForm(r *request, rt route) error {
	if owner, _ := a.formOwner(r.PostForm); !rt.savesText || owner == 0 || owner == r.User.ID {
		return nil
	}
	said := model.Say("Someone else has signed in to this browser. Copy your text, or sign in again to save it.")
	kept, isKept := a.keepForAuthor(r, rt, 0)
	if isKept {
		said = model.Say("Someone else has signed in to this browser. The text is kept, and is offered to its author when they sign in again.")
	}
	if !r.wantsJSON() {
		return errors.Join(r.notDone(said, "/"), errAnswered)
	}
	answer := autosaveAnswer{Error: r.locale().Say(said)}
	if isKept {
		answer.Kept = admin.KeptURL(kept)
	}
	return errors.Join(r.json(http.StatusUnauthorized, answer), errAnswered)
}

// sendToSignIn remembers where the request was going and, for an item's form, what was typed.
func (a *App) sendToSignIn(r *request, rt route) error {
	if err := r.refuseStrayToken(); err != nil {
		return err
	}
	if r.wantsJSON() {
		expired := failure{r.locale().Say(model.Say("Your sign-in has expired. Sign in again."))}
		return errors.Join(r.json(http.StatusUnauthorized, expired), errAnswered)
	}
	next := r.URL.RequestURI()
	if rt.downloadFrom != "" {
		next = rt.downloadFrom + "?" + downloadParameter + "=" + url.QueryEscape(next)
	}
	if r.Method != http.MethodGet {
		next = r.cameFrom().RequestURI()
	}
	var said model.Message
	if r.Method == http.MethodPost && !rt.signsOut {
		said = model.Say("Your sign-in expired, so nothing was done. Sign in, and do it again.")
	}
	// Only a browser that someone has signed in from may store anything this way.
	if last := r.lastUserID(); last != 0 {
		if kept, isKept := a.keepForAuthor(r, rt, last); isKept {
			next = admin.KeptURL(kept)
			said = model.Say("Your sign-in expired. What you typed is kept: sign in to save it.")
		}
	}
	if !said.IsZero() {
		r.notify(admin.Notice{Text: said})
	}
	target := "/sign-in"
	if next != "/" {
		target += "?next=" + url.QueryEscape(next)
	}
	return errors.Join(r.redirect(target), errAnswered)
}

// downloadParameter carries a download that had to wait for a sign-in. Sent straight to the file,
// the browser would stay on the sign-in form.
const downloadParameter = "download"

func (a *App) resumeDownload(r *request) {
	target, err := url.Parse(localURL(r.URL.Query().Get(downloadParameter)))
	if err == nil && a.downloads["GET "+target.Path] {
		r.w.Header().Set("Refresh", "0; url="+target.RequestURI())
		r.notice.Text = model.Say("You are signed in again, and your download starts now.")
	}
}

func (a *App) insistOnSecondFactor(r *request, rt route) error {
	if must, err := a.accounts.MustEnrol(r.Context(), r.User); err != nil || !must {
		return err
	}
	if r.wantsJSON() {
		return model.Forbidden{Message: model.Say("This site requires a second factor. Add a passkey or an authenticator app to go on.")}
	}
	a.keepForAuthor(r, rt, r.User.ID) // The account's screen leads back to it.
	return errors.Join(r.redirect("/account"), errAnswered)
}

// confirmPassword lets the request through if it carries the right password, and otherwise asks for it.
func (a *App) confirmPassword(r *request) error {
	r.status = http.StatusOK
	if r.PostForm.Has(admin.ConfirmField) {
		err := a.accounts.Confirm(r.Context(), r.Visitor, r.client(), r.PostForm.Get(admin.ConfirmField))
		if err == nil {
			return nil
		}
		r.refuse(err)
	}
	if r.wantsJSON() {
		return model.Forbidden{Message: model.Say("Enter your password again")}
	}
	return errors.Join(r.render(admin.Confirm(r.PostForm)), errAnswered)
}
