package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

// oldSite writes a Hugo site with some posts, and returns its folder.
func (s *shell) oldSite(posts int) string {
	s.t.Helper()
	if err := os.MkdirAll(filepath.Join(s.dir, "old-site", "content", "notes"), 0o700); err != nil {
		s.t.Fatal(err)
	}
	s.write("old-site/hugo.toml", `baseURL = "https://old.example/"`)
	for i := range posts {
		s.write(fmt.Sprintf("old-site/content/notes/note-%d.md", i), fmt.Sprintf("---\ntitle: Note %d\ndate: 2024-03-05\n---\nA [dead link](/gone/).\n", i))
	}
	return "old-site"
}

func TestAnOldSiteMovesInAndItsAddressesLeadOn(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	old := sh.oldSite(60)
	wantText(t, sh.ok("import", old, "--dry-run"), "content/notes/note-7.md:5: The link /gone/", "Posts: 60.", "Dry run", "To settle before a publish")
	if _, err := os.Stat(filepath.Join(sh.dir, "data")); err == nil {
		t.Error("a dry run left a data folder")
	}
	sh.publishDemo()
	output, err := sh.command(t.Context(), "import", old, "--as", "notes=case-study", "--language", "pl").CombinedOutput()
	wantText(t, fmt.Sprint(string(output), err), "Reading pages: 31 of 61", "notes=case-study (61)", "Case studies: 60.", "Next: imprint publish")
	wantText(t, sh.ok("import", old), "Nothing changed")
	sh.ok("publish")
	sh.startEdge("data/bucket")
	sh.wantServedAtOnce("/pl/realizacje/note-7/", "A dead link.")
	for from, to := range map[string]string{"/notes/note-7/": "/pl/realizacje/note-7/", "/notes/index.xml": "/pl/realizacje/feed.xml"} {
		if got := ask(t, http.MethodGet, sh.baseURL+from); got.status != http.StatusMovedPermanently || got.header.Get("Location") != to {
			t.Errorf("%s gives %d to %q, want %s", from, got.status, got.header.Get("Location"), to)
		}
	}
}

func TestMistakesInMovingInNameTheFix(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	old := sh.oldSite(1)
	for want, arguments := range map[string][]string{
		"give a section and a kind":       {old, "--as", "notes"},
		"It has: notes":                   {old, "--as", "blog=post"},
		"not with an old site":            {old, "--replace"},
		"work with an old site":           {sh.write("a.json", `{"format": 1}`), "--fetch-media"},
		"no Hugo or Jekyll configuration": {t.TempDir()},
		"check the file's name":           {"nowhere", "--language", "pl"},
		"--media":                         {old, "--media", "nowhere"},
	} {
		output, err := sh.command(t.Context(), append([]string{"import"}, arguments...)...).CombinedOutput()
		wantText(t, string(output), want)
		if err == nil {
			t.Errorf("%v did not fail", arguments)
		}
	}
}
