package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"net/http"

	"github.com/gorilla/sessions"

	"github.com/imprint-cms/imprint/db/model"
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
	if session.Values, session.Options.MaxAge = values, seconds; len(values) == 0 {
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

func (r *request) markBrowser(user model.User) {
	r.setCookie(browserCookie, map[any]any{"mark": rand.Text(), "email": user.Email, "user": user.ID}, browserCookieSeconds)
}

// notify leaves something for the next screen to say.
func (r *request) notify(said model.Message) {
	// A cookie holds 4 KB, and a title can be longer.
	const maxBytes = 1500
	encoded, _ := json.Marshal(said)
	if len(encoded) > maxBytes {
		encoded, _ = json.Marshal(model.Say("Done"))
	}
	r.setCookie(noticeCookie, map[any]any{"said": encoded}, 60)
}

func (r *request) takeNotice() (said model.Message) {
	if encoded, found := r.cookie(noticeCookie).Values["said"].([]byte); found {
		_ = json.Unmarshal(encoded, &said) // notify wrote it.
		r.setCookie(noticeCookie, nil, 0)
	}
	return said
}
