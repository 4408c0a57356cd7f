package web

import (
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
	"github.com/imprint-cms/imprint/web/shelf"
)

// answerParameter carries the key of a form's answer.
const answerParameter = "answer"

// formAnswer is the screen that answers a form. The browser fetches it with a GET, so a reload
// shows it again and repeats nothing. It is only ever in memory, since it may hold a one-time link.
type formAnswer struct {
	// path is the only one at which it is shown.
	path    string
	posted  *http.Request
	visitor auth.Visitor
	status  int
	notice  admin.Notice
	screen  handler
}

// show answers with a screen. It is the only way from a POST to a page.
func (r *request) show(screen handler) error {
	alreadyShowing := r.showing
	r.showing = true
	// A script has no reload, and needs the status of a refusal.
	if alreadyShowing || r.Method != http.MethodPost || r.status >= http.StatusBadRequest && !r.fromBrowser() {
		return screen(r)
	}
	address := r.cameFrom()
	key := r.keepAnswer(address.Path, screen)
	address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+answerParameter+"="+key, "&")
	if r.fromBrowser() {
		return r.redirect(address.RequestURI())
	}
	// A script that follows no redirect gets the page too.
	r.w.Header().Set("Location", address.RequestURI())
	r.status = http.StatusSeeOther
	return screen(r)
}

func (r *request) fromBrowser() bool { return strings.Contains(r.Header.Get("Accept"), "text/html") }

// cameFrom is the screen that a form was on, which is what a reload shows once the answer is gone.
func (r *request) cameFrom() *url.URL {
	if r.screenURL != nil {
		return new(*r.screenURL)
	}
	referrer, err := url.Parse(r.Referer())
	own := err == nil && (referrer.Host == r.Host || referrer.Scheme+"://"+referrer.Host == r.app.AdminURL)
	if !own || localURL((&url.URL{Path: referrer.Path}).RequestURI()) != referrer.EscapedPath() {
		return &url.URL{Path: "/"}
	}
	query := referrer.Query()
	query.Del(answerParameter)
	query.Del(downloadParameter)
	return &url.URL{Path: referrer.Path, RawQuery: query.Encode()}
}

// keepAnswer replaces the sign-in's last answer, whose link or codes may no longer work.
func (r *request) keepAnswer(path string, screen handler) string {
	for _, form := range []url.Values{r.Form, r.PostForm} {
		maps.DeleteFunc(form, func(name string, _ []string) bool { return strings.HasSuffix(name, "password") })
	}
	posted := new(*r.Request)
	posted.Body, posted.MultipartForm = http.NoBody, nil
	answer := formAnswer{
		path:    path,
		posted:  posted,
		visitor: r.Visitor,
		status:  r.status,
		notice:  r.notice,
		screen:  screen,
	}
	if r.SignIn.ID == 0 {
		const perAddress = 10
		return r.app.publicAnswers.PutFor(r.client().Address, perAddress, answer)
	}
	return r.app.answers.PutFor(strconv.FormatInt(r.SignIn.ID, 10), 1, answer)
}

// showAnswer reports whether the request was for a form's answer that is still there, and still its sender's to see.
func (a *App) showAnswer(r *request) bool {
	key := r.URL.Query().Get(answerParameter)
	if key == "" || r.Method != http.MethodGet {
		return false
	}
	for _, answers := range []*shelf.Shelf[formAnswer]{a.answers, a.publicAnswers} {
		answer, found := answers.Get(key)
		if !found || answer.path != r.URL.Path {
			continue
		}
		again := a.newRequest(r.w, answer.posted.WithContext(r.Context()))
		again.Header, again.showing, again.status, again.notice = r.Header, true, answer.status, answer.notice
		if sender := answer.visitor; sender.SignIn.ID != 0 {
			visitor, err := a.visitor(r)
			if err != nil || visitor.SignIn.ID != sender.SignIn.ID || visitor.User.Role != sender.User.Role {
				return false
			}
			again.Visitor = visitor
		}
		if err := answer.screen(again); err != nil {
			a.fail(again, err, nil)
		}
		return true
	}
	return false
}
