package web

import (
	"crypto/sha256"
	"encoding/json"
	"net/http"

	"github.com/gorilla/sessions"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// The session cookie only carries a token; the sign-in itself is a row that can be revoked. The
// browser cookie outlives sign-ins, and gives no access: it marks a browser as known to its user.
const (
	sessionCookie = "imprint-session"
	browserCookie = "imprint-browser"
	noticeCookie  = "imprint-notice"

	browserCookieSeconds = 90 * 24 * 60 * 60
)

func newCookieStore(key string, secure bool) *sessions.CookieStore {
	signing, encrypting := sha256.Sum256([]byte("sign "+key)), sha256.Sum256([]byte("encrypt "+key))
	store := sessions.NewCookieStore(signing[:], encrypting[:])
	store.MaxAge(browserCookieSeconds)
	store.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
	return store
}

// cookie returns a cookie's values. One that is missing or forged has none.
func (r *request) cookie(name string) *sessions.Session {
	if r.app.secure() {
		name = "__Host-" + name
	}
	session, _ := r.app.cookies.New(r.Request, name)
	return session
}

// setCookie stores values for the given seconds, or with zero until the browser closes. No values remove it.
func (r *request) setCookie(name string, values map[any]any, seconds int) {
	session := r.cookie(name)
	session.Values, session.Options.MaxAge = values, seconds
	if len(values) == 0 {
		session.Options.MaxAge = -1
	}
	if err := session.Save(r.Request, r.w); err != nil {
		r.app.Log.Error("cannot set a cookie", "name", name, "error", err)
	}
}

func (r *request) token() string {
	token, _ := r.cookie(sessionCookie).Values["token"].(string)
	return token
}

func (r *request) setToken(token string) { r.setCookie(sessionCookie, map[any]any{"token": token}, 0) }

func (r *request) client() auth.Client {
	values := r.cookie(browserCookie).Values
	client := auth.Client{Address: r.app.Proxies.Client(r.Request).String(), Browser: r.UserAgent()}
	client.Mark, _ = values["mark"].(string)
	client.Known, _ = values["email"].(string)
	return client
}

// lastUserID is who last signed in from this browser, or zero.
func (r *request) lastUserID() int64 {
	id, _ := r.cookie(browserCookie).Values["user"].(int64)
	return id
}

// lastLanguage is the language of who last signed in from this browser, or "".
func (r *request) lastLanguage() model.Lang {
	language, _ := r.cookie(browserCookie).Values["language"].(string)
	return model.Lang(language)
}

func (r *request) markBrowser(user model.User, mark string) {
	values := map[any]any{"mark": mark, "email": user.Email, "user": user.ID, "language": string(user.Language)}
	r.setCookie(browserCookie, values, browserCookieSeconds)
}

// notify leaves something for the next screen to say.
func (r *request) notify(notice admin.Notice) {
	// A cookie holds 4 KB, and a title or a list of files can be longer.
	const maxBytes = 1500
	values := map[any]any{"failed": notice.Failed}
	if encoded, _ := json.Marshal(notice.Text); len(encoded) <= maxBytes {
		values["said"] = encoded
	} else {
		values["key"] = r.app.longNotices.Put(notice.Text)
	}
	r.setCookie(noticeCookie, values, 60)
}

func (r *request) takeNotice() (notice admin.Notice) {
	values := r.cookie(noticeCookie).Values
	if len(values) == 0 {
		return notice
	}
	r.setCookie(noticeCookie, nil, 0)
	if encoded, short := values["said"].([]byte); short {
		_ = json.Unmarshal(encoded, &notice.Text) // notify wrote it.
	} else if key, long := values["key"].(string); long {
		notice.Text, _ = r.app.longNotices.Take(key)
	}
	notice.Failed = values["failed"] == true && !notice.Text.IsZero()
	return notice
}
