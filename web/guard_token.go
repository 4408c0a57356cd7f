package web

import (
	"context"
	"net/http"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/assistant"
	"github.com/imprint-cms/imprint/web/auth"
)

// bearer is the token that a request carries, or "".
func (r *request) bearer() string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// tokenActor goes by the token alone, and never by a cookie.
// It is asked again before each write, since a body can take minutes to arrive.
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
