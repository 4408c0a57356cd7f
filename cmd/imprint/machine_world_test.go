package main

import (
	"context"
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/web"
	"github.com/imprint-cms/imprint/web/auth/authtest"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/formtest"
)

// world is a server and the command line on one data folder, in this process so that a test can move the clock.
type world struct {
	t   *rapid.T
	dir string
	// The command line runs on the real clock, which must not be ahead of the server's.
	now time.Time
	// last is who last sent a form, or nil if the command line has run since.
	last *person

	store     *db.Store
	publisher *publish.Publisher
	app       *web.App
	edge      *edge.Edge
}

func newWorld(t *rapid.T) *world {
	w := &world{t: t, now: time.Now().Add(time.Hour).Truncate(time.Minute)}
	var err error
	w.dir, err = os.MkdirTemp("", "imprint-machine-")
	w.must(err)
	t.Cleanup(func() {
		w.stop()
		w.must(os.RemoveAll(w.dir))
	})
	w.start()
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) start() {
	ctx, quiet := context.Background(), slog.New(slog.DiscardHandler)
	var err error
	w.store, err = db.Open(ctx, w.dir, db.Options{Create: true, Now: func() time.Time { return w.now }})
	w.must(err)
	w.publisher, err = publish.New(ctx, w.store, publish.Config{EdgeURL: "http://" + defaultPublicAddr, Build: build()})
	w.must(err)
	w.app, err = web.New(ctx, web.Config{Store: w.store, Publisher: w.publisher, Backups: &backup.Keeper{Store: w.store}, AdminURL: defaultAdminURL, Log: quiet})
	w.must(err)
	w.edge = edge.New(w.publisher, edge.Options{Log: quiet})
}

func (w *world) stop() {
	w.app.Wait()
	w.must(w.store.Close())
}

// imprint runs a command that must work, and returns what it printed.
func (w *world) imprint(stdin string, args ...string) string {
	w.t.Helper()
	out, code := w.try(stdin, args...)
	if code != 0 {
		w.t.Fatalf("it exits %d:\n%s", code, out)
	}
	return out
}

func (w *world) try(stdin string, args ...string) (printed string, code int) {
	var out strings.Builder
	w.last = nil
	// With GOGC set, a publish leaves this process's collector alone.
	getenv := func(name string) string { return map[string]string{"GOGC": "set"}[name] }
	p := &process{ctx: context.Background(), stdin: strings.NewReader(stdin), stdout: &out, stderr: &out, getenv: getenv}
	w.t.Logf("imprint %s", strings.Join(args, " "))
	code = run(p, append(args, "--data", w.dir))
	return out.String(), code
}

func (w *world) state() *model.State {
	state, err := w.store.State(context.Background())
	w.must(err)
	return state
}

// public is the whole site as one text.
func (w *world) public() string {
	w.must(w.edge.Refresh(context.Background()))
	answer := httptest.NewRecorder()
	w.edge.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/llms-full.txt", nil))
	return answer.Body.String()
}

// person is a member of staff at a browser without scripts.
type person struct {
	*world
	email   string
	cookies map[string]string
}

type screen struct {
	status     int
	path, html string
}

func (s screen) says(text string) bool { return strings.Contains(html.UnescapeString(s.html), text) }

func (w *world) hire(role model.Role) *person {
	p := &person{world: w, email: string(role) + "@example.com", cookies: map[string]string{}}
	_, err := w.store.AddUser(context.Background(), model.CommandLine(), model.User{Email: p.email, Role: role, PasswordHash: authtest.Hash(adminPassword)})
	w.must(err)
	p.signIn()
	return p
}

func (p *person) signIn() {
	p.submit(p.button(p.open("/sign-in"), "Sign in").Set("email", p.email).Set("password", adminPassword))
}

// open follows redirects, once any publish has ended.
func (p *person) open(path string) screen { return p.send(http.MethodGet, path, nil) }

func (p *person) submit(form formtest.Form) screen {
	p.last = p
	p.t.Logf("%s posts to %s: %.400s", p.email, form.Action, form.Fields.Encode())
	return p.send(http.MethodPost, form.Action, strings.NewReader(form.Fields.Encode()))
}

func (p *person) send(method, path string, body io.Reader) screen {
	path, _, _ = strings.Cut(path, "#")
	request := httptest.NewRequest(method, defaultAdminURL+path, body)
	request.Header.Set("Accept", "text/html")
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for name, value := range p.cookies {
		request.AddCookie(&http.Cookie{Name: name, Value: value})
	}
	answer := httptest.NewRecorder()
	p.app.ServeHTTP(answer, request)
	p.app.Wait()
	for _, line := range answer.Header().Values("Set-Cookie") {
		cookie, err := http.ParseSetCookie(line)
		p.must(err)
		p.cookies[cookie.Name] = cookie.Value
	}
	switch {
	case answer.Code == http.StatusSeeOther:
		return p.open(answer.Header().Get("Location"))
	case answer.Code >= http.StatusInternalServerError || method == http.MethodPost:
		p.t.Fatalf("%s %s answers %d", method, path, answer.Code)
	}
	return screen{answer.Code, path, answer.Body.String()}
}

func (p *person) button(on screen, label string) formtest.Form {
	p.t.Helper()
	form, found := formtest.Press(on.html, label)
	if !found {
		p.t.Fatalf("%s has no button %q", on.path, label)
	}
	return form
}
