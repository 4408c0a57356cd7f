package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/migrations"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/testenv"
)

// Each archive in testdata/stored is what one release left on a user's disk. None is ever changed.
var storeAs = flag.String("store-as", "", "add testdata/stored/NAME.zip, written by this build")

const (
	storedEmail, storedPassword = "stored@example.com", "kept from an earlier release"
	storedDraft                 = "A draft that was never published"
)

func logoAndRedirect(t *testing.T) string {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 32))); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"format": 1, "settings": {"logo": "logo"}, "files": [{"name": "notes.txt", "data": "Tm90ZXM="}],
		"people": [{"name": "Ola Testowa", "jobTitle": {"en": "Tester", "pl": "Testerka"}}],
		"advisories": [{"title": {"en": "Open gate"}, "date": "2026-01-02", "authors": ["ola-testowa"], "tags": ["API"], "body": {"en": "[Notes](/files/notes.txt)"}}],
		"caseStudies": [{"title": {"pl": "Test banku"}, "date": "2026-01-03", "client": "Bank Przykładowy", "services": ["api-pentest"],
			"body": {"pl": "::accreditations\n\n::articles{tag=\"API\"}"}}],
		"credentials": {"insurance": {"en": "Insured", "pl": "Ubezpieczona"}, "accreditations": [{"name": "Example Provider"}]},
		"wording": {"tags": {"en": "Topics", "pl": "Tematy"}},
		"redirects": [{"from": "/old.html", "to": "/en/about/"}],
		"images": [{"name": "logo", "alt": {"en": "Logo", "pl": "Znak"}, "data": %q}]}`, base64.StdEncoding.EncodeToString(picture.Bytes()))
}

func TestStoreWhatThisReleaseWrites(t *testing.T) {
	if *storeAs == "" {
		t.Skip("run with -args -store-as NAME when a stored format changes")
	}
	sh := newShell(t).publishDemo()
	sh.importEdited("Why we started", "How it began")
	sh.ok("import", sh.write("more.json", logoAndRedirect(t)))
	sh.ok("import", sh.oldSite(1))
	sh.ok("versions", "enable", "v2")
	sh.ok("import", sh.write("inbox.json", inboxSettings))
	edge := sh.startEdgeWithInbox("data/inbox")
	sh.ok("publish", "--wait", "-m", "With a logo and v2")
	sh.enquire("Collected")
	sh.ok("enquiries")
	sh.enquire("Waiting")
	ask(t, http.MethodGet, sh.baseURL+"/llms.txt", "User-Agent", "GPTBot")
	edge.stop()
	sh.importEdited("Why we started", storedDraft)
	add := sh.command(t.Context(), "user", "add", storedEmail, "--role", "admin", "--password-stdin")
	add.Stdin = strings.NewReader(storedPassword)
	if output, err := add.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	sh.storeAReview()
	sh.ok("export", "content.json")
	sh.ok("translations", "export", "texts.xlsx")
	sh.ok("backup", "backup.db")

	for _, scratch := range []string{"demo.json", "edited.json", "more.json", "inbox.json"} {
		if err := os.Remove(filepath.Join(sh.dir, scratch)); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.OpenFile(filepath.Join("testdata", "stored", *storeAs+".zip"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := cmp.Or(archive.AddFS(os.DirFS(sh.dir)), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestWhatEachReleaseStoredOpensServesAndPublishes(t *testing.T) {
	t.Parallel()
	archives, _ := filepath.Glob(filepath.Join("testdata", "stored", "*.zip"))
	if len(archives) == 0 {
		t.Fatal("testdata/stored is empty")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			sh := newShell(t).unpack(archive)
			edge := sh.startEdge("data/bucket")
			sh.wantEveryStoredFileServed()
			edge.stop()

			sh.ok("check")
			wantText(t, sh.ok("releases"), "With a logo and v2")
			wantText(t, sh.ok("import", "content.json", "--dry-run"), "Nothing changed")
			wantText(t, sh.ok("translations", "import", "texts.xlsx", "--dry-run"), "Nothing changed")
			if _, err := os.Stat(filepath.Join(sh.dir, "old-site")); err == nil {
				wantText(t, sh.ok("import", "old-site", "--dry-run"), "Nothing changed")
			}
			sh.ok("restore", "backup.db", "--data", "restored")
			if _, err := os.Stat(filepath.Join(sh.dir, "data", "inbox")); err == nil {
				sh.wantEnquiries([]string{"Collected", "Waiting"}, "--data", "restored", "--inbox", "data/inbox")
				wantText(t, sh.ok("readers", "--data", "restored"), "GPTBot")
			}
			if sh.ok("export", "--data", "restored") != sh.ok("export") {
				t.Error("the backup and the database hold different content")
			}

			wantText(t, sh.ok("publish", "--base-url", sh.baseURL), "Release 3 is live")
			admin := testenv.FreeAddress(t)
			sh.start("http://"+admin, "serve", "--admin-addr", admin, "--public-addr", sh.address)
			sh.wantServedAtOnce("/en/about/", storedDraft)
			wantText(t, sh.ok("verify", sh.baseURL), "No check failed")
			sh.ok("rollback", "1")
			sh.wantServedAtOnce("/en/about/", "Why we started")
			wantText(t, screenAfterSignIn(t, "http://"+admin, "/audit"), "more.json")
			if _, err := os.Stat(filepath.Join(sh.dir, "token")); err == nil {
				sh.wantStoredReview("http://" + admin)
			}
		})
	}
}

func TestTheLatestStoredArchiveHasEveryKind(t *testing.T) {
	t.Parallel()
	schemas, _ := fs.Glob(migrations.Files, "*.sql")
	sh := newShell(t).unpack(filepath.Join("testdata", "stored", fmt.Sprintf("schema-%d.zip", len(schemas))))
	store, err := db.Open(t.Context(), filepath.Join(sh.dir, "data"), db.Options{})
	if err != nil {
		t.Fatal(err)
	}
	state, err := store.State(t.Context())
	if err := cmp.Or(err, store.Close()); err != nil {
		t.Fatal(err)
	}
	missing := model.Kinds()
	for id := range state.Live {
		missing = slices.DeleteFunc(missing, func(kind model.Kind) bool { return kind == id.Kind() })
	}
	if len(missing) > 0 {
		t.Errorf("nothing is live of the kinds %v", missing)
	}
}

func (s *shell) unpack(name string) *shell {
	s.t.Helper()
	archive, err := zip.OpenReader(name)
	if err == nil {
		err = cmp.Or(os.CopyFS(s.dir, archive), archive.Close())
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return s
}

func (s *shell) wantEveryStoredFileServed() {
	s.t.Helper()
	eventually(s.t, "the edge has a release", func() bool { return ask(s.t, http.MethodGet, s.baseURL+"/readyz").status == http.StatusOK })
	for _, route := range s.liveManifest().Routes {
		got := ask(s.t, http.MethodGet, s.baseURL+route.Path)
		if got.status != route.Status || route.Blob != "" && release.Sum([]byte(got.body)) != route.Blob {
			s.t.Errorf("%s: got %d %.100q, want %+v", route.Path, got.status, got.body, route)
		}
	}
}

func (s *shell) liveManifest() *release.Manifest {
	s.t.Helper()
	pointer, err := release.ParsePointer([]byte(s.read("data/bucket/" + release.PointerKey)))
	if err != nil {
		s.t.Fatal(err)
	}
	manifest, err := release.ParseManifest(pointer.Release, []byte(s.read("data/bucket/"+release.ManifestKey(pointer.Release))))
	if err != nil || len(manifest.Routes) < 100 {
		s.t.Fatalf("the manifest is not whole: %v", err)
	}
	return manifest
}

func screenAfterSignIn(t *testing.T, origin, path string) string {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	response, err := (&http.Client{Jar: jar}).PostForm(origin+"/sign-in", url.Values{"email": {storedEmail}, "password": {storedPassword}, "next": {path}})
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return string(body)
}
