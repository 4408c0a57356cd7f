package main

import (
	"net/http"
	"strings"
	"testing"
	"time"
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
	if wantText(t, sh.ok("versions", "list"), sunset); sh.read("data/bucket/live.json") != pointer {
		t.Error("a draft moved the pointer")
	}

	sh.ok("publish")
	sh.startEdge("data/bucket")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/api/versions.json").body, `"current": "v2"`, sunset)
}
