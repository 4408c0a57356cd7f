package move_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/dbtest"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/publish/render"
)

const companyFacts = `{"format": 1, "contact": {"email": "hello@example.com"}, "company": {"name": "Heron Labs", "legalName": "Heron Labs sp. z o.o.",
	"email": "hello@example.com", "address": {"streetAddress": "Przykładowa 1", "postalCode": "00-950", "addressLocality": "Warszawa", "addressCountry": "PL"}}}`

var (
	today = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	forms = []string{"hugo", "jekyll", "markdown", "wordpress"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// files are an old site's, by their names.
type files map[string]string

func fixture(t testing.TB, form string) files {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + form + ".txtar")
	must(t, err)
	all := files{}
	for _, file := range archive.Files {
		all[file.Name] = string(file.Data)
		switch all[file.Name] {
		case "PICTURE\n":
			all[file.Name] = picture(file.Name)
		case "PDF\n":
			all[file.Name] = "%PDF-1.4\n% " + file.Name + "\n%%EOF\n"
		}
	}
	return all
}

// picture is a PNG that differs for each seed.
func picture(seed string) string {
	drawn := image.NewGray(image.Rect(0, 0, 40, 30))
	copy(drawn.Pix, fmt.Sprint(crc32.ChecksumIEEE([]byte(seed))))
	var out bytes.Buffer
	_ = png.Encode(&out, drawn)
	return out.String()
}

// with takes a name, and pairs of old and new text.
func (f files) with(name string, pairs ...string) files {
	changed := maps.Clone(f)
	changed[name] = strings.NewReplacer(pairs...).Replace(f[name])
	if changed[name] == f[name] {
		panic("nothing to replace in " + name)
	}
	return changed
}

func (f files) zipped(t testing.TB) *bytes.Buffer {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = file.Write([]byte(f[name]))
		must(t, err)
	}
	must(t, archive.Close())
	return &out
}

// site is a database that old sites are moved into.
type site struct {
	t     testing.TB
	store *db.Store
	// request is used for each move, and plan is the last one's.
	request move.Request
	plan    move.Plan
}

func newSite(t testing.TB) *site {
	store, err := dbtest.Open(t.Context(), t.TempDir(), db.Options{Create: true})
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return (&site{t: t, store: store}).load(companyFacts)
}

func (s *site) load(content string) *site {
	s.t.Helper()
	plan, err := transfer.PlanContent([]byte(content), s.drafts(), false)
	must(s.t, err)
	_, err = s.store.Import(s.t.Context(), model.CommandLine(), "content.json", plan.Batch)
	must(s.t, err)
	return s
}

func (s *site) drafts() model.Snapshot {
	state, err := s.store.State(s.t.Context())
	must(s.t, err)
	return state.Drafts
}

// move takes choices such as "work=page". Afterwards nothing may block a publish.
func (s *site) move(old files, as ...string) *site {
	s.t.Helper()
	must(s.t, s.try(old, as...))
	return s
}

func (s *site) try(old files, as ...string) error {
	s.t.Helper()
	source, err := move.Receive("site.zip", old.zipped(s.t), today)
	if err != nil {
		return err
	}
	return s.moveFrom(source, as...)
}

func (s *site) moveFrom(source *move.Source, as ...string) (err error) {
	s.t.Helper()
	defer func() { must(s.t, source.Close()) }()
	request := s.request
	request.Drafts, request.As = s.drafts(), map[string]string{}
	for _, choice := range as {
		section, kind, _ := strings.Cut(choice, "=")
		request.As[section] = kind
	}
	request.Moves, err = s.store.Moves(s.t.Context())
	must(s.t, err)
	s.plan, err = source.Plan(s.t.Context(), request)
	if err != nil {
		return err
	}
	_, err = s.store.MoveIn(s.t.Context(), model.CommandLine(), "site.zip", s.plan.Batch, s.plan.Move)
	must(s.t, err)
	if problems := s.render().Problems(&render.Outlines{}).Blocking(); len(problems) > 0 {
		s.t.Fatalf("a publish is blocked: %v", problems)
	}
	return nil
}

func (s *site) render() *render.Renderer {
	return render.New(render.Input{Snapshot: s.drafts(), BaseURL: "https://old.example", Now: today})
}

func (s *site) keys(kinds ...model.Kind) (keys []string) {
	for _, it := range s.drafts().ItemsOf(kinds...) {
		if !it.ID.Fixed() {
			keys = append(keys, it.Key()+map[bool]string{true: " (hidden)"}[it.Hidden()])
		}
	}
	return slices.Sorted(slices.Values(keys))
}

func (s *site) wantPages(want ...string) *site {
	s.t.Helper()
	if got := s.keys(move.Kinds()...); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		s.t.Errorf("the pages are %q, want %q", got, want)
	}
	return s
}

func (s *site) item(key string) model.Item {
	s.t.Helper()
	for _, it := range s.drafts().All() {
		if it.Key() == key {
			return it
		}
	}
	s.t.Fatalf("there is no %s among %q", key, s.keys(model.Kinds()...))
	return model.Item{}
}

// edit takes pairs of path and value. With none, it deletes the item.
func (s *site) edit(key string, values ...string) *site {
	s.t.Helper()
	it := s.item(key).Clone()
	for pair := range slices.Chunk(values, 2) {
		it.Values[pair[0]] = pair[1]
	}
	edit := model.Edit{From: s.drafts()[it.ID].ID, Item: it.Tidy(), Delete: len(values) == 0}
	must(s.t, s.store.Apply(s.t.Context(), model.CommandLine(), model.Imported, model.Batch{Edits: []model.Edit{edit}}))
	return s
}

// want takes pairs of path and value.
func (s *site) want(key string, values ...string) *site {
	s.t.Helper()
	for pair := range slices.Chunk(values, 2) {
		if got := s.item(key).Get(pair[0]); got != pair[1] {
			s.t.Errorf("%s.%s is\n%s\nwant\n%s", key, pair[0], got, pair[1])
		}
	}
	return s
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func (s *site) toDos() string {
	toDos, err := s.store.ToDos(s.t.Context())
	must(s.t, err)
	var lines strings.Builder
	for _, toDo := range toDos {
		fmt.Fprintf(&lines, "%s: %v\n", toDo.Source(), toDo.Message)
	}
	return lines.String()
}

func (s *site) wantToDos(parts ...string) *site {
	s.t.Helper()
	wantText(s.t, s.toDos(), parts...)
	return s
}

// wantRedirects takes pairs of an old address and the start of where it must lead in one step.
func (s *site) wantRedirects(pairs ...string) *site {
	s.t.Helper()
	rendered := s.render()
	for pair := range slices.Chunk(pairs, 2) {
		to := rendered.Path(pair[0]).Location
		isExact := to == pair[1] || strings.HasPrefix(pair[1], model.AssetPrefix) && strings.HasPrefix(to, pair[1])
		if !isExact || strings.HasPrefix(to, "/") && rendered.Path(to).Status != http.StatusOK {
			s.t.Errorf("%s leads to %q, want %q", pair[0], to, pair[1])
		}
	}
	return s
}
