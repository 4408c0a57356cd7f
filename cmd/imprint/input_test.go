package main

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
)

// importEdited imports the demo with one text replaced throughout.
func (s *shell) importEdited(old, with string) {
	s.t.Helper()
	s.ok("import", s.write("edited.json", strings.ReplaceAll(string(transfer.Demo()), old, with)))
}

func (s *shell) read(name string) string {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(data)
}

func TestAProblemBlocksThePublishAndKeepsTheDraft(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	pointer := sh.read("data/bucket/live.json")
	for _, mistake := range []struct{ old, typed, field, fix string }{
		{`"1234563218"`, `"123-456-32-19"`, "identifiers.taxID", "NIP"},
		{`"Modelowanie zagrożeń"`, `""`, "service.threat-modelling.name.pl", "Add the Polish text"},
		{"## Why we started", strings.Repeat("[a](", 5000), "page.about.body.en", "10 KB"},
		{"## Why we started", strings.Repeat("> ", 40) + "deep", "page.about.body.en", "32"},
		{"(/en/how-we-work/)", "(/en/how/)", "page.faq.body.en", "/en/how/ leads to no published page"},
	} {
		sh.importEdited(mistake.old, mistake.typed)
		wantText(t, sh.exits(1, "publish"), mistake.field, mistake.fix)
		wantText(t, sh.ok("export"), mistake.typed)
	}
	if sh.read("data/bucket/live.json") != pointer {
		t.Error("the pointer moved")
	}
	sh.ok("import", "demo.json")
	wantText(t, sh.ok("publish"), "Nothing changed")
}

func TestABrokenContentFileChangesNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	wantText(t, sh.exits(1, "import", "absent.json"), "absent.json", "check the file's name")
	wantText(t, sh.exits(1, "import", sh.write("cut.json", `{"format": 1,`)), "nothing was imported", "Line 1")
	if _, err := os.Stat(filepath.Join(sh.dir, "data")); err == nil {
		t.Error("a refused import left a data folder")
	}

	drafts := sh.publishDemo().ok("export")
	const start = "{\"format\": 1, \"company\": {\"name\": \"Other\"},\n"
	for rest, want := range map[string]string{
		`"servces": []}`:                   "servces",
		`"services": [{"name": "Audit"}]}`: "services[0].name",
		`"company": {}}`:                   "company",
		fmt.Sprintf(`"pages": [{"body": {"en": %q}}]}`, strings.Repeat("a", 300_000)): "200 KB",
	} {
		wantText(t, sh.exits(1, "import", sh.write("broken.json", start+rest)), "nothing was imported", want)
	}
	if sh.ok("export") != drafts {
		t.Error("the drafts changed")
	}
}

func TestWrongS3KeysAreNamedAndNeverShown(t *testing.T) {
	t.Parallel()
	store := buckettest.StartS3(t)
	sh := newShell(t, store.Env...)
	sh.ok("import", sh.write("demo.json", string(transfer.Demo())))
	wantText(t, sh.exits(1, "publish", "--bucket", store.URL), "--base-url")

	right := sh.env
	for wrong, want := range map[string]string{
		"AWS_SECRET_ACCESS_KEY=mistyped": "AWS_SECRET_ACCESS_KEY", "AWS_ACCESS_KEY_ID=mistyped": "AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY_ID=": "AWS_ACCESS_KEY_ID",
	} {
		sh.env = append(right, wrong)
		for _, args := range [][]string{{"publish", "--base-url", sh.baseURL}, {"edge", "--public-addr", sh.address}} {
			said := sh.exits(1, append(args, "--bucket", store.URL)...)
			wantText(t, said, want)
			wantNoText(t, said, "mistyped", store.Getenv("AWS_SECRET_ACCESS_KEY"))
		}
	}
	sh.env = right
	wantText(t, sh.ok("publish", "--bucket", store.URL, "--base-url", sh.baseURL), "Release 1 is live")
	wantText(t, sh.ok("publish"), "Nothing changed") // It remembers both flags.
}

// A folder below a file is unwritable for root too.
func TestAnUnwritableFolderIsNamed(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	folder := filepath.Join(sh.write("file", ""), "folder")
	wantText(t, sh.exits(1, "import", "demo.json", "--data", folder), folder, "--data")
	wantText(t, sh.exits(1, "publish", "--bucket", folder), folder)
	wantText(t, sh.exits(1, "mirror", folder), folder)
	wantText(t, sh.exits(1, "export", filepath.Join(folder, "site.json")), folder)
	wantText(t, sh.ok("publish"), "Nothing changed: release 1")
}

func TestVerifyExitsWithOneWhenASiteFailsOrIsAway(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	wantText(t, sh.exits(1, "verify", sh.baseURL), "that the site is running")
	wantText(t, sh.exits(1, "verify", "ftp://127.0.0.1"), "https://")

	sh.ok("import", sh.write("settings.json", `{"format": 1, "settings": {"blockedCrawlers": ["GPTBot"], "metering": {"requestsPerHour": 100}}}`))
	wantText(t, sh.ok("publish"), "warning:", "GPTBot")
	sh.startEdge("data/bucket")
	wantText(t, sh.exits(1, "verify", sh.baseURL), "FAIL    robots.txt", "keeps GPTBot from", "pass    Pages", "Only a sample", "1 of 19 checks failed")
}

func TestOneImprintMovesInFromAnother(t *testing.T) {
	t.Parallel()
	old, moved := newShell(t).publishDemo(), newShell(t)
	old.startEdge("data/bucket")
	wantText(t, moved.ok("import", old.baseURL), "service.web-pentest", "translate")
	wantText(t, moved.exits(1, "publish"), "company.description.pl", "Add the Polish text")

	moved.ok("translations", "export", "texts.csv")
	moved.ok("translations", "import", moved.write("texts.csv", translate(t, moved.read("texts.csv"))))
	moved.ok("publish", "--base-url", moved.baseURL)
	moved.startEdge("data/bucket")
	for _, path := range []string{"/api/v1/company.json", "/api/v1/services.json", "/api/v1/contact.json"} {
		want := ask(t, http.MethodGet, old.baseURL+path).body
		if got := strings.ReplaceAll(ask(t, http.MethodGet, moved.baseURL+path).body, moved.baseURL, old.baseURL); got != want {
			t.Errorf("want %s\n got %s", want, got)
		}
	}
}

// translate fills the empty Polish cells of a translation file.
func translate(t *testing.T, file string) string {
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff")))
	reader.Comma = ';'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	english, polish := slices.Index(rows[0], "en"), slices.Index(rows[0], "pl")
	for _, row := range rows[1:] {
		if row[polish] == "" && row[english] != "" {
			row[polish] = "Po polsku: " + row[english]
		}
	}
	var out strings.Builder
	if err := csv.NewWriter(&out).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
