package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/assistant"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) addToken(r *request) error {
	days, err := strconv.Atoi(r.PostForm.Get("days"))
	if err != nil {
		return unreadableForm()
	}
	secret, err := a.accounts.AddToken(r.Context(), r.actor(), r.User, r.PostForm.Get(admin.TokenNameField), days)
	if err != nil {
		return err
	}
	return r.render(admin.NewToken(secret, a.AdminURL))
}

func (a *App) revokeToken(r *request) error {
	err := a.Store.RevokeToken(r.Context(), r.actor(), int64(r.number("id")))
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	return r.done(model.Say("That token no longer works."), "/account")
}

// bearer is the token that a request carries, or "".
func (r *request) bearer() string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// tokenActor goes by the token alone, and never by a cookie. It is asked again before each write, since a body can take minutes to arrive.
func (r *request) tokenActor(ctx context.Context) (model.Actor, error) {
	if r.bearer() == "" {
		return model.Actor{}, auth.BadToken{Message: model.Say("Send a token in the header Authorization: Bearer TOKEN. Make one under Your account.")}
	}
	return r.app.accounts.Bearer(ctx, r.bearer(), r.app.Proxies.Client(r.Request).String())
}

func (a *App) admitToken(r *request) error {
	if _, err := r.tokenActor(r.Context()); err != nil {
		return err
	}
	r.Body = http.MaxBytesReader(r.w, r.patientBody(), assistant.MaxMessageBytes)
	return nil
}

// refuseStrayToken is for a request that has no sign-in. A proxy's own bearer token is left alone.
func (r *request) refuseStrayToken() error {
	if !strings.HasPrefix(r.bearer(), auth.TokenPrefix) {
		return nil
	}
	r.forProgram = true
	return auth.BadToken{Message: model.Say("A token works only on GET and PATCH /drafts.json, and on POST /mcp.")}
}

// serveMCP keeps no session, so a restart breaks none.
func (a *App) serveMCP(r *request) error {
	server := a.desk.Server(r.tokenActor)
	// Behind a proxy, the public host arrives over loopback. The origin is checked already, and a page has no token.
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: assistant.MaxMessageBytes}
	mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options).ServeHTTP(r.w, r.Request)
	return nil
}
