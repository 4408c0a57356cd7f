// Package web is the back-office: its routes, who may use them, and their handlers.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/sessions"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/collect"
	"github.com/imprint-cms/imprint/web/assistant"
	"github.com/imprint-cms/imprint/web/auth"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/https"
	"github.com/imprint-cms/imprint/web/mail"
	"github.com/imprint-cms/imprint/web/shelf"
)

// Config is what the back-office works with.
type Config struct {
	Store     *db.Store
	Publisher *publish.Publisher
	Backups   *backup.Keeper
	// Collector is nil without an inbox, and Mailer without a mail server.
	Collector *collect.Collector
	Mailer    *mail.Mailer
	// AdminURL is the origin that staff use. With https, cookies are locked to it.
	AdminURL string
	Proxies  edge.Proxies
	// Certificates is nil unless this server speaks HTTPS itself.
	Certificates *https.Certificates
	Demo         bool
	Log          *slog.Logger
	// Version is what the MCP server says that it is.
	Version string
}

// App is the back-office, as an http.Handler.
type App struct {
	Config
	accounts *auth.Accounts
	cookies  *sessions.CookieStore
	origins  *http.CrossOriginProtection
	mux      *http.ServeMux
	jobs     *jobs
	desk     *assistant.Desk

	cookieKey string
	presence  presence

	// uploads holds the files whose import is being previewed.
	uploads *shelf.Shelf[*upload]
	// oldSites holds the sites that are being moved in. One is planned at a time, and one is stored.
	oldSites         *shelf.Shelf[*oldSite]
	moving, applying sync.Mutex
	// Anyone can cause a public answer, so those cannot push out the staff's.
	answers, publicAnswers *shelf.Shelf[formAnswer]
	longNotices            *shelf.Shelf[model.Message]
	clicks                 *shelf.Shelf[*firstClick]
	clicking               sync.Mutex
	// downloads holds the patterns of the routes that answer with a file.
	downloads map[string]bool
	// processing bounds the memory that decoding images and imports can take.
	processing sync.Mutex

	index  search.Index
	counts model.Memo[textCounts]
}

// New returns the back-office. Work that outlives a request, such as a publish, ends with ctx.
func New(ctx context.Context, config Config) (*App, error) {
	key, err := config.Store.Option(ctx, db.CookieKey)
	if err != nil {
		return nil, err
	}
	now := config.Store.Now
	a := &App{
		Config:        config,
		accounts:      auth.New(config.Store, config.AdminURL),
		origins:       http.NewCrossOriginProtection(),
		mux:           http.NewServeMux(),
		jobs:          &jobs{ctx: ctx, log: config.Log, now: now, shelf: shelf.New[*job](50, 24*time.Hour, now)},
		uploads:       shelf.New[*upload](40, time.Hour, now),
		oldSites:      shelf.New[*oldSite](4, 12*time.Hour, now),
		answers:       shelf.New[formAnswer](200, auth.ConfirmLimit, now),
		publicAnswers: shelf.New[formAnswer](200, auth.ConfirmLimit, now),
		longNotices:   shelf.New[model.Message](200, time.Minute, now),
		clicks:        shelf.New[*firstClick](200, doubleClick, now),
		downloads:     map[string]bool{},
		cookieKey:     key,
		presence:      presence{forms: map[string]openForm{}},
	}
	a.desk = &assistant.Desk{
		Store:      a.Store,
		Publisher:  a.Publisher,
		AdminURL:   a.AdminURL,
		Version:    a.Version,
		Processing: &a.processing,
		Index:      &a.index,
		Log:        a.Log,
	}
	a.cookies = newCookieStore(key, a.secure())
	if err := a.origins.AddTrustedOrigin(config.AdminURL); err != nil {
		return nil, err
	}
	for _, route := range a.routes() {
		a.mux.Handle(route.Pattern, a.serve(route))
		a.downloads[route.Pattern] = route.downloadFrom != ""
	}
	return a, nil
}

// Wait returns when every publish that staff started has ended.
func (a *App) Wait() { a.jobs.running.Wait() }

// SetupLink returns a new link that creates the first admin, or "" once there is one.
func (a *App) SetupLink(ctx context.Context) (string, error) { return a.accounts.SetupLink(ctx) }

func (a *App) secure() bool { return strings.HasPrefix(a.AdminURL, "https://") }

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Robots-Tag", "noindex")
	if a.secure() {
		h.Set("Strict-Transport-Security", "max-age=31536000")
	}
	a.mux.ServeHTTP(w, r)
}

// localURL keeps a redirect's target, which came with the request, inside the back-office.
func localURL(target string) string {
	u, err := url.Parse(target)
	isPath := strings.HasPrefix(target, "/") && !strings.HasPrefix(target, "//") && !strings.Contains(target, `\`)
	if err != nil || u.Host != "" || !isPath {
		return "/"
	}
	return target
}
