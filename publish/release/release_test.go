package release_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

func manifest() *release.Manifest {
	page := release.Response{HeaderSet: "html", Blob: release.Sum([]byte("page"))}
	return &release.Manifest{
		Header: release.Header{
			Format: release.Format, CreatedAt: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC),
			HeaderSets: map[string]release.Headers{"html": {"Content-Type": "text/html"}, "redirect": {}},
			Fallbacks:  []release.Fallback{{Prefix: "/", Status: 404}, {Prefix: "/api/", Status: 404}},
		},
		Routes: []release.Route{
			{Path: "/", Status: 302, Location: "/en/", Response: release.Response{HeaderSet: "redirect"}},
			{Path: "/en/", Status: 200, Response: page},
			{Path: "/ż \"<\n", Status: 200, Response: page},
		},
	}
}

func TestManifestIsStoredAsALinePerRoute(t *testing.T) {
	stored, id := manifest().Encode()
	parsed, err := release.ParseManifest(id, stored)
	if err != nil || !reflect.DeepEqual(parsed, manifest()) {
		t.Fatalf("got %+v, %v", parsed, err)
	}
	if lines := bytes.Count(stored, []byte("\n{\"path\":")); lines != 3 || !bytes.HasPrefix(stored, []byte(`{"format":1,`)) {
		t.Errorf("stored as %s", stored)
	}
	if _, err := release.ParseManifest(id, stored[:len(stored)-1]); err == nil {
		t.Error("a cut-off manifest was accepted")
	}
}

func TestLaterFieldsAreIgnoredAndALaterFormatIsNotDamage(t *testing.T) {
	later := []byte(`{"format":1,"later":true}` + "\n" + `{"path":"/","later":true}` + "\n")
	if _, err := release.ParseManifest(release.Sum(later), later); err != nil {
		t.Error(err)
	}
	newer := []byte(`{"format":2}` + "\n")
	_, manifestErr := release.ParseManifest(release.Sum(newer), newer)
	_, pointerErr := release.ParsePointer(newer)
	if !errors.Is(manifestErr, release.ErrNewerFormat) || !errors.Is(pointerErr, release.ErrNewerFormat) {
		t.Errorf("got %v and %v", manifestErr, pointerErr)
	}
}

func TestPointerMustNameAHash(t *testing.T) {
	for _, stored := range []string{"", "null", `{"format":1}`, `{"format":1,"release":"../live"}`, `{"format":1,"release":"` + strings.Repeat("A", 64) + `"}`} {
		if _, err := release.ParsePointer([]byte(stored)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%q: got %v", stored, err)
		}
	}
}

func TestLongestFallbackWins(t *testing.T) {
	for path, prefix := range map[string]string{"/api": "/api/", "/api/x": "/api/", "/apiary": "/"} {
		if got, _ := manifest().Fallback(path, 404); got.Prefix != prefix {
			t.Errorf("%s: want %s, got %s", path, prefix, got.Prefix)
		}
	}
}

func TestDiffSeesAllButTheTime(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*release.Manifest)
		want   release.Difference
	}{
		"time":     {func(m *release.Manifest) { m.CreatedAt = time.Now() }, release.Difference{}},
		"link":     {func(m *release.Manifest) { m.Routes[1].Link = "</>" }, release.Difference{Changed: []string{"/en/"}}},
		"header":   {func(m *release.Manifest) { m.HeaderSets["redirect"]["Vary"] = "Accept" }, release.Difference{Changed: []string{"/"}, Rules: true}},
		"path":     {func(m *release.Manifest) { m.Routes[1].Path = "/pl/" }, release.Difference{Added: []string{"/pl/"}, Removed: []string{"/en/"}}},
		"metering": {func(m *release.Manifest) { m.Metering = &release.Metering{Limit: 1} }, release.Difference{Rules: true}},
	} {
		changed := manifest()
		test.change(changed)
		if got := release.Diff(manifest(), changed); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: want %+v, got %+v", name, test.want, got)
		}
	}
}
