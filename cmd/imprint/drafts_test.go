package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/transfer"
)

func TestTranslationsGoOutAndComeBackAfterADryRun(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	drafts := sh.ok("export")
	for _, file := range []string{"texts.csv", "texts.xlsx", "texts.xlf"} {
		sh.ok("translations", "export", file)
		wantText(t, sh.ok("translations", "import", file), "Nothing changed")
	}
	wantText(t, sh.exits(2, "translations", "export", "texts.doc"), ".xlsx")

	sh.write("garbled.csv", "key;pl\npage.faq.title;CzÄ™ste pytania\n")
	wantText(t, sh.ok("translations", "import", "garbled.csv"), "Row 2", "skipped", "Nothing changed.")

	sh.write("back.csv", strings.Replace(sh.read("texts.csv"), "Częste pytania", "Pytania i odpowiedzi", 1))
	wantText(t, sh.ok("translations", "import", "back.csv", "--dry-run"), "page.faq.title (pl)", "Dry run: 1 text would change")
	if sh.ok("export") != drafts {
		t.Error("the drafts changed")
	}
	sh.importEdited("Częste pytania", "Zmienione tutaj")
	wantText(t, sh.ok("translations", "import", "back.csv"), "was changed here since the export", "Nothing changed")
	wantText(t, sh.ok("translations", "import", "back.csv", "--overwrite"), "Imported 1 text")
	wantText(t, sh.ok("export"), "Pytania i odpowiedzi")
}

func TestVersionsChangeWithTheNextPublish(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	pointer, sunset := sh.read("data/bucket/live.json"), time.Now().AddDate(1, 0, 0).Format(time.DateOnly)
	wantText(t, sh.exits(1, "versions", "enable", "v9"), "v9")
	sh.exits(1, "versions", "deprecate", "v1", "--sunset", sunset)
	sh.ok("versions", "enable", "v2")
	sh.ok("versions", "promote", "v2")
	wantText(t, sh.exits(1, "versions", "deprecate", "v1", "--sunset", time.Now().AddDate(0, 1, 0).Format(time.DateOnly)), "180")
	sh.ok("versions", "deprecate", "v1", "--sunset", sunset)
	wantText(t, sh.ok("versions", "list"), sunset)
	if sh.read("data/bucket/live.json") != pointer {
		t.Error("a draft moved the pointer")
	}

	sh.ok("publish")
	sh.startEdge("data/bucket")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/api/versions.json").body, `"current": "v2"`, sunset)
}

func (s *shell) wantDrafts(want string) {
	s.t.Helper()
	var entries []draftEntry
	s.must(json.Unmarshal([]byte(s.ok("drafts", "--json")), &entries))
	var got []string
	for _, entry := range entries {
		got = append(got, fmt.Sprint(entry.Key, " ", entry.State, " ", entry.Authors))
	}
	if strings.Join(got, "; ") != want {
		s.t.Errorf("the drafts are %q, want %q", got, want)
	}
}

func TestPageThatAnEditorHasJustCreatedIsHeld(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo().addAdmin()
	_, _, err := sh.openOffice().signIn().visit("/pages", url.Values{"title": {"Undisclosed flaw"}})
	sh.must(err)
	sh.importEdited("Why we started", "How it began")
	sh.wantDrafts("page.about ready [command line]; page.undisclosed-flaw held [" + adminEmail + "]")

	wantText(t, sh.ok("publish"), "Release 2 is live", "Left out", "page.undisclosed-flaw (held)")
	sh.startEdge("data/bucket")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/en/about/").body, "How it began")
	wantNoText(t, ask(t, http.MethodGet, sh.baseURL+"/llms-full.txt").body, "Undisclosed")
	wantText(t, sh.ok("publish", "--all", "--dry-run"), "/en/undisclosed-flaw/")
}

func TestDraftsAreHeldPickedAndDiscardedByKey(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	wantText(t, sh.ok("drafts", "--json"), "[]")
	sh.ok("import", sh.write("new.json", `{"format": 1, "pages": [{"id": "a", "title": {"en": "One"}}, {"id": "a", "title": {"en": "Two"}}]}`))
	sh.ok("versions", "enable", "v2")
	wantText(t, sh.exits(1, "drafts", "hold", "page.a", "page.typo"), `no item "page.typo"`)
	wantText(t, sh.exits(1, "publish", "--only", ""), "no item")
	sh.exits(2, "publish", "--only", "page.a", "--all")
	sh.ok("drafts", "hold", "page.a", "page.a~2")
	sh.wantDrafts("page.a held [command line]; page.a~2 held [command line]; versions ready [command line]")

	wantText(t, sh.ok("publish", "--only", "page.a~2"), "page.a (held)", "versions (ready)")
	sh.ok("drafts", "ready", "page.a")
	sh.ok("drafts", "discard", "versions")
	wantText(t, sh.exits(1, "drafts", "discard", "page.a"), "never been published")
	sh.wantDrafts("page.a ready [command line]")
}

func TestPublishBesideAServerUsesThatServersAddress(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.start(sh.baseURL, "serve", "--admin-addr", "127.0.0.1:0", "--public-addr", sh.address)
	sh.ok("import", sh.write("demo.json", string(transfer.Demo())))
	wantText(t, sh.ok("publish"), "Release 1 is live at "+sh.baseURL)
}

func TestScriptThatImportsAndPublishesAlwaysWins(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.ok("export", "site.json")
	sh.importEdited("Why we started", "How it began")
	sh.ok("import", sh.write("new.json", `{"format": 1, "pages": [{"id": "jobs", "title": {"en": "Careers"}}]}`))
	wantNoText(t, sh.ok("publish"), "Left out")

	wantText(t, sh.ok("import", "site.json", "--replace"), "change page.about", "delete page.jobs")
	wantText(t, sh.ok("publish"), "Release 3 is live")
	sh.wantDrafts("")
	if sh.ok("export") != sh.read("site.json") {
		t.Error("the drafts are not the file")
	}
	partial := sh.write("partial.json", `{"format": 1, "pages": [{"id": "about", "description": {"en": "Only this"}}]}`)
	wantText(t, sh.ok("import", partial, "--dry-run"), "page.about", "empties them: Title (English)")
}

func TestFileFromTheBackOfficeLeavesNewerWorkUnlessToldToOverwrite(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo().addAdmin()
	sh.write("site.json", sh.openOffice().signIn().screen("/transfer/content"))
	sh.importEdited("Why we started", "How it began")
	wantText(t, sh.ok("import", "site.json"), "Left alone: what changed in page.about", "Nothing changed")
	wantText(t, sh.ok("import", "site.json", "--overwrite"), "change page.about")
	wantText(t, sh.ok("import", "site.json", "--data", "elsewhere"), "add    page.about")
}
