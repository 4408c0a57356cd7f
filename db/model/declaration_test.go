package model_test

import (
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/web"
	"github.com/imprint-cms/imprint/web/auth/authtest"
	"github.com/imprint-cms/imprint/web/formtest"
)

// backOffice is a signed-in editor's browser on a real server.
type backOffice struct {
	*testing.T
	*http.Client
	url string
}

func newBackOffice(t *testing.T) *backOffice {
	server := httptest.NewUnstartedServer(nil)
	o := &backOffice{T: t, Client: &http.Client{}, url: "http://" + server.Listener.Addr().String()}
	store, err := db.Open(t.Context(), t.TempDir(), db.Options{Create: true})
	o.ok(err)
	t.Cleanup(func() { o.ok(store.Close()) })
	publisher, err := publish.New(t.Context(), store, publish.Config{EdgeURL: "http://127.0.0.1:8081"})
	o.ok(err)
	config := web.Config{Store: store, Publisher: publisher, Backups: &backup.Keeper{Store: store}, AdminURL: o.url, Log: slog.New(slog.DiscardHandler)}
	server.Config.Handler, err = web.New(t.Context(), config)
	o.ok(err)
	server.Start()
	t.Cleanup(server.Close)

	const password = "three unrelated words"
	_, err = store.AddUser(t.Context(), model.CommandLine(), model.User{Email: "editor@example.com", Role: model.Editor, PasswordHash: authtest.Hash(password)})
	o.ok(err)
	o.Jar, _ = cookiejar.New(nil)
	o.submit(formtest.Form{Action: "/sign-in", Fields: url.Values{"email": {"editor@example.com"}, "password": {password}}})
	return o
}

func (o *backOffice) ok(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o *backOffice) send(method, path string, form url.Values) string {
	o.Helper()
	request, err := http.NewRequestWithContext(o.Context(), method, o.url+path, strings.NewReader(form.Encode()))
	o.ok(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := o.Do(request)
	o.ok(err)
	body, err := io.ReadAll(response.Body)
	o.ok(err)
	o.ok(response.Body.Close())
	return string(body)
}

func (o *backOffice) open(path string) string { return o.send(http.MethodGet, path, nil) }

func (o *backOffice) submit(form formtest.Form) string {
	return o.send(http.MethodPost, form.Action, form.Fields)
}

func (o *backOffice) button(screen, label string) formtest.Form {
	o.Helper()
	form, found := formtest.Press(screen, label)
	if !found {
		o.Fatalf("there is no button %q in %.2000s", label, screen)
	}
	return form
}

func wantParts(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(html.UnescapeString(text), part) {
			t.Errorf("%s lacks %q", what, part)
		}
	}
}

func TestADeclaredKindGetsTheWholeBackOffice(t *testing.T) {
	model.DeclareTalks(t)
	o := newBackOffice(t)
	wantParts(t, "the menu", o.open("/"), `href="/talks"`)

	editor := o.submit(o.button(o.open("/talks"), "Add talk").Set("title", "Breaking parsers"))
	form := o.button(editor, "Save draft").Set("conference", "Examplecon").Set("minutes", "forty").Set("abstract.en", "Grammars disagree").Set("title.pl", "Łamanie parserów")
	wantParts(t, "the form", o.submit(form), `value="Examplecon"`, "Enter a whole number from 0 to 600", "Not ready")

	comparison := regexp.MustCompile(`href="([^"]*/compare[^"]*)"`).FindStringSubmatch(o.open(form.Action + "/history"))
	if comparison == nil {
		t.Fatal("the history leads to no save")
	}
	wantParts(t, "the history", o.open(html.UnescapeString(comparison[1])), "Conference", "Examplecon")
	wantParts(t, "the search", o.open("/search?q=examplecon"), "Breaking parsers", "Talk · Conference")
	wantParts(t, "the translations", o.open("/translations?show=missing"), "Grammars disagree")
	wantParts(t, "the translator's file", o.open("/transfer/translations?format=csv"), "talk.breaking-parsers.abstract")
	wantParts(t, "the content file", o.open("/transfer/content"), `"talks": [`, `"conference": "Examplecon"`)
	wantParts(t, "the preview", o.open("/preview/pl/wystapienia/lamanie-parserow/"), "Examplecon")
	wantParts(t, "the review", o.open("/review"), "Breaking parsers")
}

func TestEachVisibleFieldOfADeclaredKindMovesItsLastmod(t *testing.T) {
	kind := model.DeclareTalks(t)
	site := sitetest.Demo(t, "https://www.example.com").Import(`"talks": [{
		"id": "parsers", "title": {"en": "Parsers", "pl": "Parsery"}, "abstract": {"en": "A", "pl": "B"}, "notes": {"en": "C", "pl": "D"},
		"conference": "Examplecon", "minutes": 40, "topics": {"en": ["XML"], "pl": ["XML"]}}]`)
	published := site.Publish()
	wantParts(t, "the page", published.Text("/en/talks/parsers/"), "<dt>Conference</dt>", "Examplecon")
	wantParts(t, "the mirror", published.Text("/pl/wystapienia/parsery/index.md"), "- Minutes: 40")
	wantParts(t, "the list", published.Text("/en/talks/"), `href="/en/talks/parsers/"`)

	talk := site.Snapshot.Items(kind)[0]
	for slot := range talk.Slots() {
		value, unseen := "45", slot.Field.Type == model.Slug || slot.Field.Type == model.Moment
		switch {
		case slot.Field.Managed || slot.Field.Type == model.Bool:
			continue
		case slot.Field.Type == model.Moment:
			value = "2020-01-01T00:00:00Z"
		}
		now := site.Now
		site.Set("talk.parsers", slot.Path, value).Publish()
		for _, lang := range model.Languages() {
			moved := time.Unix(site.Live.Pages[ledger.Key(talk.ID, lang)].Changed, 0).Equal(now)
			if want := !unseen && (slot.Lang == "" || slot.Lang == lang); moved != want {
				t.Errorf("%s moved the lastmod in %s: %t", slot.Path, lang, moved)
			}
		}
	}
}
