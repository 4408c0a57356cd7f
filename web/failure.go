package web

import (
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// failure is an error as a script gets it.
type failure struct {
	Error string `json:"error"`
}

type tooLarge struct{ model.Message }

func (t tooLarge) Unwrap() error { return t.Message }

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// refuse is the one place where an error becomes a status, and words for staff.
func (r *request) refuse(err error) {
	r.notice = admin.Notice{Text: publish.Explain(err), Failed: true}
	switch throttled, isThrottled := errors.AsType[auth.Throttled](err); {
	case isThrottled:
		r.status = http.StatusTooManyRequests
		r.w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(throttled.Wait.Seconds()))))
	case is[auth.BadToken](err):
		r.status = http.StatusUnauthorized
		r.w.Header().Set("WWW-Authenticate", `Bearer realm="Imprint"`)
	case errors.Is(err, db.ErrNotFound):
		r.status = http.StatusNotFound
	case errors.Is(err, auth.ErrSpentLink):
		r.status, r.notice.Text = http.StatusNotFound, model.Say("This link has been used, or has expired. Ask an admin for a new one. If there is no admin yet, restart Imprint: it prints one.")
	case is[model.Forbidden](err):
		r.status = http.StatusForbidden
	case is[tooLarge](err):
		r.status = http.StatusRequestEntityTooLarge
	case is[*bucket.Error](err), is[db.Unavailable](err):
		r.status = http.StatusServiceUnavailable
	case is[model.Message](err), is[model.Problem](err):
		r.status = http.StatusUnprocessableEntity
	default:
		r.status, r.notice.Text = http.StatusInternalServerError, model.Say("Something went wrong inside Imprint. Try again; if it goes on, the server's log has the cause.")
	}
	if r.status >= http.StatusInternalServerError && r.Context().Err() == nil {
		// The pattern is logged, not the path, which may hold a token.
		r.app.Log.Error("request failed", "route", r.Pattern, "error", err)
	}
}

// fail answers with an error, on the screen that the request came from if there is one.
func (a *App) fail(r *request, err error, screen handler) {
	if errors.Is(err, errAnswered) {
		return
	}
	r.refuse(err)
	if r.wantsJSON() {
		_ = r.sendRefusal()
		return
	}
	_ = r.show(func(r *request) error {
		if screen == nil || screen(r) != nil {
			showFailure(r)
		}
		return nil
	})
}

// sendRefusal gives a script what refuse has worked out.
func (r *request) sendRefusal() error {
	return r.json(r.status, failure{r.locale().Say(r.notice.Text)})
}

func showFailure(r *request) {
	title := model.Say("That did not work")
	switch r.status {
	case http.StatusNotFound:
		title = model.Say("Not found")
	case http.StatusForbidden:
		title = model.Say("Not allowed")
	}
	if r.render(admin.Failure(title)) != nil {
		http.Error(r.w, r.locale().Say(r.notice.Text), r.status)
	}
}

func notFound(*request) error { return db.ErrNotFound }
