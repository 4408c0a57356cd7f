package mirror_test

import (
	"context"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// caseBlind is a disk as macOS and Windows have them.
type caseBlind struct{ *memory }

func (c caseBlind) Get(ctx context.Context, key string) (bucket.Object, error) {
	return c.memory.Get(ctx, strings.ToLower(key))
}

func (c caseBlind) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	return c.memory.Put(ctx, strings.ToLower(key), body, meta)
}

func (c caseBlind) Delete(ctx context.Context, key string) error {
	return c.memory.Delete(ctx, strings.ToLower(key))
}

func TestARedirectThatDiffersOnlyInCaseNeverReplacesItsPage(t *testing.T) {
	disk := caseBlind{newMemory()}
	newSite(map[string]string{"/en/": "home", "/en/About/": "-> /en/"}).sync(t, disk, true)
	for range 2 {
		newSite(map[string]string{"/en/": "home", "/en/About/": "-> /en/about/", "/en/about/": "about"}).sync(t, disk, true)
		if got := read(t, disk, "en/about/index.html"); got != "about" {
			t.Errorf("the page is %q", got)
		}
	}
}

func TestASlugThatWindowsReservesIsNamed(t *testing.T) {
	for path, want := range map[string]string{"/en/aux/": "/en/aux/", "/pl/com1.md": "/pl/com1.md", "/en/contact/": "", "/en/auxiliary/": ""} {
		target := newMemory()
		result := newSite(map[string]string{path: "page", "/con": "-> /en/"}).sync(t, target, true)
		if result.Unportable != want || target.objects["con/index.html"] != "" {
			t.Errorf("%s: got %+v", path, result)
		}
	}
}
