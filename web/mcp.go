package web

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/imprint-cms/imprint/web/assistant"
)

// serveMCP keeps no session, so a restart breaks none.
func (a *App) serveMCP(r *request) error {
	server := a.desk.Server(r.tokenActor)
	// Behind a proxy, the public host arrives over loopback. The origin is checked already, and a page has no token.
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: assistant.MaxMessageBytes}
	mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options).ServeHTTP(r.w, r.Request)
	return nil
}
