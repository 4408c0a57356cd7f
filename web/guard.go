package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/imprint-cms/imprint/db"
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
		if a.showAnswer(r) {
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
	if a.origins.Check(r.Request) != nil {
		return model.Forbidden{Message: model.Say("That request came from another site, so nothing was done.")}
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
	if rt.Sensitive && !a.accounts.Confirmed(r.Visitor) {
		return a.confirmPassword(r)
	}
	return nil
}

// identify sets the request's visitor, and refuses one whom the route is not for.
func (a *App) identify(r *request, rt route) error {
	visitor, err := a.visitor(r)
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

// strandedForm is an item's form that was posted after its sign-in had expired, or before a required second factor was added.
type strandedForm struct {
	userID int64
	path   string
	form   url.Values
}

// strand keeps what was typed, if the request is an item's form, and returns the address that shows it again.
func (a *App) strand(r *request, rt route, userID int64) (address string, kept bool) {
	// Only a browser that someone has signed in from may take up memory this way.
	if userID == 0 || rt.Pattern != "POST /items/{item}" || r.readBody(maxFormBytes, false) != nil {
		return "", false
	}
	stranded := strandedForm{userID, r.URL.EscapedPath(), r.PostForm}
	return stranded.address(a.stranded.Put(stranded)), true
}

func (f strandedForm) address(key string) string { return f.path + "?typed=" + key }

// sendToSignIn remembers where the request was going and, for an item's form, what was typed.
func (a *App) sendToSignIn(r *request, rt route) error {
	if r.wantsJSON() {
		return errors.Join(r.json(http.StatusUnauthorized, failure{r.locale().Say(model.Say("Your sign-in has expired. Sign in again."))}), errAnswered)
	}
	next := r.URL.RequestURI()
	if rt.downloadFrom != "" {
		next = rt.downloadFrom + "?" + downloadParameter + "=" + url.QueryEscape(next)
	}
	if r.Method != http.MethodGet {
		next = r.cameFrom().RequestURI()
		if address, kept := a.strand(r, rt, r.lastUserID()); kept {
			next = address
			r.notify(admin.Notice{Text: model.Say("Your sign-in expired. What you typed is kept: sign in to save it.")})
		}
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

func (a *App) mustEnrol(r *request) (bool, error) {
	if r.User.HasSecondFactor() {
		return false, nil
	}
	required, err := a.Store.Option(r.Context(), db.SecondFactorRequired)
	return required != "", err
}

func (a *App) insistOnSecondFactor(r *request, rt route) error {
	if must, err := a.mustEnrol(r); err != nil || !must {
		return err
	}
	if r.wantsJSON() {
		return model.Forbidden{Message: model.Say("This site requires a second factor. Add a passkey or an authenticator app to go on.")}
	}
	a.strand(r, rt, r.User.ID) // The account's screen leads back to it.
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
