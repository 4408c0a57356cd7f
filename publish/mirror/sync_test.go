package mirror_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
)

func TestFollowsReleasesInADirectory(t *testing.T) {
	target := bucket.NewDirectory(t.TempDir())
	testFollowsReleases(t, target, true, "_headers", "_redirects")
	want := "/ /en/ 301\n/en/about/ /en/firm/ 301\n/en/about /en/firm/ 301\n/en/about/index.md /en/firm/index.md 301\n"
	if _, got, _ := strings.Cut(read(t, target, "_redirects"), "\n"); got != want {
		t.Errorf("_redirects:\n%s", got)
	}
	testFileAndFolder(t, target, true)
}

func TestFollowsReleasesInS3(t *testing.T) {
	server := buckettest.StartS3(t)
	target := server.Open(t)
	testFollowsReleases(t, target, false)
	changed := secondSite()
	changed.manifest.HeaderSets[".css"]["Cache-Control"] = "max-age=1"
	if result := changed.sync(t, target, false); result.Written != 1 {
		t.Errorf("a changed header: %+v", result)
	}
	if got := server.Meta(t, "assets/two.css"); got != (bucket.Meta{ContentType: "text/css", CacheControl: "max-age=1"}) {
		t.Errorf("got %+v", got)
	}
	testFileAndFolder(t, target, false)
}

func testFollowsReleases(t *testing.T, target bucket.Bucket, directory bool, extra ...string) {
	if err := target.Put(t.Context(), "en/about/theirs.pdf", []byte("theirs"), bucket.Meta{}); err != nil {
		t.Fatal(err)
	}
	firstSite().sync(t, target, directory)
	if result := secondSite().sync(t, target, directory); result.Deleted != 2 {
		t.Errorf("got %+v", result)
	}
	want := append(extra, mirror.StateKey, ".well-known/api-catalog", "404.html", "api/index.json", "api/v1/company.json", "api/v1/pages.json",
		"assets/two.css", "en/about/index.html", "en/about/theirs.pdf", "en/firm/index.html", "en/firm/index.md", "en/index.html", "index.html")
	slices.Sort(want)
	if got, err := target.List(t.Context(), ""); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v)", got, err)
	}
	for key, text := range map[string]string{
		"en/index.html": "home", "404.html": "not found", "index.html": `url=/en/"`, "en/about/index.html": `url=/en/firm/"`,
	} {
		if got := read(t, target, key); !strings.Contains(got, text) {
			t.Errorf("%s holds %q", key, got)
		}
	}
	if result := secondSite().sync(t, target, directory); result != (mirror.Result{}) {
		t.Errorf("nothing changed, yet %+v", result)
	}
}

func testFileAndFolder(t *testing.T, target bucket.Bucket, directory bool) {
	newSite(map[string]string{"/feed": "file"}).sync(t, target, directory)
	newSite(map[string]string{"/feed": "file", "/feed/a.json": "inside"}).sync(t, target, directory)
	if read(t, target, "feed/a.json") != "inside" || read(t, target, "feed.file") != "file" ||
		directory && !strings.Contains(read(t, target, "_redirects"), "/feed /feed.file 200") {
		t.Error("a path that is both was lost")
	}
	newSite(map[string]string{"/feed": "again"}).sync(t, target, directory)
	if got := read(t, target, "feed"); got != "again" {
		t.Errorf("got %q", got)
	}
}

func TestOrderOfChanges(t *testing.T) {
	target := newMemory()
	firstSite().sync(t, target, false)
	target.log = nil
	secondSite().sync(t, target, false)
	for _, stage := range [][]string{
		{"put " + mirror.StateKey},
		{"put assets/two.css"},
		{"put en/firm/index.html", "put en/firm/index.md"},
		{"put api/v1/pages.json", "put en/about/index.html"},
		{"put api/index.json"},
		{"delete assets/one.css", "delete en/about/index.md"},
		{"put " + mirror.StateKey},
	} {
		if got := slices.Sorted(slices.Values(target.log[:len(stage)])); !slices.Equal(got, stage) {
			t.Fatalf("got %q, want %q", got, stage)
		}
		target.log = target.log[len(stage):]
	}
}

func TestCutAtAnyWriteIsMadeGoodByTheNextRun(t *testing.T) {
	for _, before := range []site{newSite(nil), firstSite()} {
		for _, next := range []site{firstSite(), secondSite()} {
			clean := newMemory()
			clean.objects["theirs"] = "theirs"
			next.sync(t, clean, false)
			for _, lands := range []bool{false, true} {
				for cut := 1; ; cut++ {
					target := newMemory()
					target.objects["theirs"] = "theirs"
					before.sync(t, target, false)
					target.log, target.cutAt, target.cutLands = nil, cut, lands
					second := secondSite()
					_, err := mirror.Sync(t.Context(), second.source, second.manifest, target, false)
					if len(target.log) < cut {
						break
					} else if !errors.Is(err, errCut) {
						t.Fatalf("cut %d was reported as %v", cut, err)
					}
					target.cutAt = 0
					next.sync(t, target, false)
					if !maps.Equal(target.objects, clean.objects) {
						t.Fatalf("cut %d, landed %t: got %q", cut, lands, target.objects)
					}
				}
			}
		}
	}
}

func TestEmptiedTargetIsFilledAgain(t *testing.T) {
	for _, directory := range []bool{true, false} {
		target := newMemory()
		first := firstSite().sync(t, target, directory)
		maps.DeleteFunc(target.objects, func(key, _ string) bool { return key != mirror.StateKey })
		if again := firstSite().sync(t, target, directory); again != first {
			t.Errorf("got %+v, want %+v", again, first)
		}
	}
}

func TestRefusalsLoseNothing(t *testing.T) {
	blob := release.BlobKey(release.Sum([]byte("two")))
	for want, spoil := range map[string]func(source, target *memory){
		"en/firm/index.html, which Imprint did not write": func(_, target *memory) { target.objects["en/firm/index.html"] = "theirs" },
		"cannot tell which files":                         func(_, target *memory) { target.objects[mirror.StateKey] = "{" },
		"newer Imprint":                                   func(_, target *memory) { target.objects[mirror.StateKey] = `{"format":2}` },
		"damaged. Run":                                    func(source, _ *memory) { source.objects[blob] = "rot" },
		"is missing":                                      func(source, _ *memory) { delete(source.objects, blob) },
	} {
		target, second := newMemory(), secondSite()
		firstSite().sync(t, target, false)
		spoil(second.source, target)
		before := maps.Clone(target.objects)
		_, err := mirror.Sync(t.Context(), second.source, second.manifest, target, false)
		before[mirror.StateKey] = target.objects[mirror.StateKey]
		if err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(before, target.objects) {
			t.Errorf("want %q and no change: got %v, %q", want, err, target.log)
		}
	}
}

func TestRefreshPagesNeverDisplaceOrEscape(t *testing.T) {
	target := newMemory()
	newSite(map[string]string{
		"/en/": "home", "/en": "-> /pl/", "/en/index.html": "-> /pl/", "/a.json": "data", "/a.json/b/": "-> /en/",
		"/../out/": "-> /en/", "/_headers/": "-> /en/", "/old.html": `-> /en/?a="><script>`,
	}).sync(t, target, false)
	want := []string{mirror.StateKey, "404.html", "a.json", "en/index.html", "old.html"}
	if got := slices.Sorted(maps.Keys(target.objects)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if target.objects["en/index.html"] != "home" || strings.Contains(target.objects["old.html"], "<script>") {
		t.Errorf("got %q", target.objects)
	}
}
