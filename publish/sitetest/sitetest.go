// Package sitetest renders content with no database, for tests of what gets published.
package sitetest

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// Site is drafts, and the ledger of their last publish.
type Site struct {
	render.Input
	t      testing.TB
	images map[string][]byte
}

// New starts a site from a content file.
func New(t testing.TB, baseURL string, content []byte) *Site {
	t.Helper()
	// From midnight, a test's publishes share one date at whatever hour it runs.
	today := time.Now().UTC().Truncate(24 * time.Hour)
	input := render.Input{Snapshot: model.Snapshot{}, BaseURL: baseURL, Now: today}
	return (&Site{Input: input, t: t, images: map[string][]byte{}}).importFile(content)
}

// Demo starts a site from the demo content.
func Demo(t testing.TB, baseURL string) *Site {
	t.Helper()
	return New(t, baseURL, transfer.Demo())
}

// FullDemo is Demo with its articles, people, credentials and files.
func FullDemo(t testing.TB, baseURL string) *Site {
	t.Helper()
	return New(t, baseURL, transfer.FullDemo())
}

// Import imports some members of a content file, such as `"pages": […]`.
func (s *Site) Import(members string) *Site {
	s.t.Helper()
	return s.importFile([]byte(`{"format": 1, ` + members + `}`))
}

func (s *Site) importFile(content []byte) *Site {
	s.t.Helper()
	plan, err := transfer.PlanContent(content, s.Snapshot, false)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, edit := range plan.Batch.Edits {
		s.Snapshot.Put(model.Revision{Item: edit.Item})
	}
	for hash, data := range plan.Batch.Files {
		s.images[hash] = data
	}
	return s
}

// Set changes the item with a key such as "page.about", given pairs of path and value.
func (s *Site) Set(key string, values ...string) *Site {
	s.t.Helper()
	items := s.Snapshot.All()
	i := slices.IndexFunc(items, func(it model.Item) bool { return it.Key() == key })
	if i < 0 {
		s.t.Fatalf("there is no %s", key)
	}
	it := items[i].Clone()
	for pair := range slices.Chunk(values, 2) {
		it.Values[pair[0]] = pair[1]
	}
	s.Snapshot.Put(model.Revision{Item: it.Tidy()})
	return s
}

// PromoteV2 makes v2 the current version, and deprecates v1 if asked to.
func (s *Site) PromoteV2(deprecateV1 bool) *Site {
	versions := model.Versions{Current: model.V2, Enabled: map[string]time.Time{model.V1: {}, model.V2: {}}}
	if deprecateV1 {
		versions.Enabled[model.V1] = model.FirstSunset(s.Now)
	}
	s.Snapshot.Put(model.Revision{Item: versions.Item()})
	return s
}

// Problems lists what blocks a publish, one to a line.
func (s *Site) Problems() string {
	var lines []string
	for _, problem := range render.New(s.Input).Problems(&render.Outlines{}).Blocking() {
		lines = append(lines, problem.Error())
	}
	return strings.Join(lines, "\n")
}

// Publish renders the drafts, which must have no problem, and moves the clock on by an hour.
func (s *Site) Publish() *Release {
	s.t.Helper()
	renderer, known := render.New(s.Input), &render.Outlines{}
	output := renderer.Release(s.Now, func(release.Hash) bool { return true }, known)
	if problems := renderer.Problems(known).Blocking(); len(problems) > 0 {
		s.t.Fatalf("cannot publish: %v", problems)
	}
	for hash, body := range output.Blobs {
		if body == nil {
			output.Blobs[hash] = s.images[string(hash)]
		}
	}
	s.Live = renderer.Ledger()
	s.Now = s.Now.Add(time.Hour)
	return &Release{Manifest: output.Manifest, Blobs: output.Blobs, t: s.t}
}

// Release is a published site. An edge can read it as its bucket.
type Release struct {
	*release.Manifest
	Blobs map[release.Hash][]byte
	t     testing.TB
}

// Text is the body of a path, which must be published.
func (r *Release) Text(path string) string {
	r.t.Helper()
	route, _ := r.Route(path)
	if route.Blob == "" {
		r.t.Fatalf("%s is not published", path)
	}
	return string(r.Blobs[route.Blob])
}

// Get answers as a bucket with this release live.
func (r *Release) Get(_ context.Context, key string) (bucket.Object, error) {
	if hash, isBlob := strings.CutPrefix(key, release.BlobPrefix); isBlob {
		return bucket.Object{Body: r.Blobs[release.Hash(hash)]}, nil
	}
	manifest, id := r.Encode()
	if key == release.PointerKey {
		pointer := release.Pointer{Format: release.Format, Site: "test", Sequence: 1, Release: id}
		return bucket.Object{Body: pointer.Encode()}, nil
	}
	return bucket.Object{Body: manifest}, nil
}
