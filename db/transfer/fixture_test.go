package transfer_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// tester is what testing.T, testing.F and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// site is drafts that batches can be applied to. It refuses a batch that breaks the store's terms.
type site struct {
	t      tester
	drafts model.Snapshot
	files  map[string][]byte
	saves  model.RevisionID
}

func newSite(t tester, contentFiles ...string) *site {
	t.Helper()
	s := &site{t: t, drafts: model.Snapshot{}, files: map[string][]byte{}}
	for _, file := range contentFiles {
		s.load(file, false)
	}
	return s
}

func exampleFile(t tester) string {
	t.Helper()
	data, err := os.ReadFile("testdata/example-site.json")
	must(t, err)
	return string(data)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// wantRefusal wants an error that staff can be shown, with each of these parts.
func wantRefusal(t tester, err error, parts ...string) {
	t.Helper()
	_, message := errors.AsType[model.Message](err)
	if _, problem := errors.AsType[model.Problem](err); !message && !problem {
		t.Fatalf("got %v, want a refusal for staff with %q", err, parts)
	}
	wantText(t, err.Error(), parts...)
}

func wantText(t tester, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from: %s", part, text)
		}
	}
}

func wantEqual(t tester, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}

func (s *site) save(it model.Item) {
	s.saves++
	s.drafts.Put(model.Revision{ID: s.saves, Item: it})
}

func (s *site) apply(batch model.Batch) {
	s.t.Helper()
	for _, edit := range batch.Edits {
		draft, exists := s.drafts[edit.Item.ID]
		switch {
		case edit.From != draft.ID:
			s.t.Fatalf("%s is edited from revision %d, but stands at %d", edit.Item.Key(), edit.From, draft.ID)
		case edit.Delete:
			delete(s.drafts, edit.Item.ID)
			continue
		case exists && edit.Item.Equal(draft.Item):
			s.t.Fatalf("the edit of %s changes nothing", edit.Item.Key())
		case !edit.Item.Equal(edit.Item.Tidy()):
			s.t.Fatalf("the edit is not tidy:\n%q\n%q", edit.Item, edit.Item.Tidy())
		}
		must(s.t, edit.Item.CheckLimits())
		s.save(edit.Item)
	}
	maps.Copy(s.files, batch.Files)
}

func (s *site) load(file string, replace bool) transfer.Plan {
	s.t.Helper()
	plan, err := transfer.PlanContent([]byte(file), s.drafts, replace)
	must(s.t, err)
	s.apply(plan.Batch)
	return plan
}

func (s *site) export() string {
	s.t.Helper()
	var file bytes.Buffer
	must(s.t, transfer.ExportContent(&file, s.drafts, func(hash string) ([]byte, error) { return s.files[hash], nil }))
	return file.String()
}

func (s *site) item(key string) model.Item {
	s.t.Helper()
	for _, it := range s.drafts.All() {
		if it.Key() == key {
			return it
		}
	}
	s.t.Fatalf("there is no %s", key)
	return model.Item{}
}

// edit changes one value as the editor would.
func (s *site) edit(key, path, value string) {
	s.t.Helper()
	old := s.item(key)
	it := old.Clone()
	it.Values[path] = value
	it = it.Tidy()
	it.TrackStale(old, old)
	s.save(it)
}

func (s *site) handles(kind model.Kind) []string {
	var handles []string
	for _, it := range s.drafts.Items(kind) {
		if !it.ID.Fixed() {
			handles = append(handles, it.Handle())
		}
	}
	return handles
}

func (s *site) problems() model.Problems {
	var problems model.Problems
	for _, it := range s.drafts.All() {
		problems = append(append(problems, it.Check()...), it.TranslationWarnings()...)
	}
	return problems
}
