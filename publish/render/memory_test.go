package render_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/publish/testenv"
)

var (
	editSeeds = flag.Uint64("seeds", 2, "how many sequences of edits to try")
	editSteps = flag.Int("edits", 60, "how many edits a sequence has")
)

// bodyParts are those that make a page depend on something else.
var bodyParts = []string{
	"::services", `::services{category="advisory"}`, "::articles", `::articles{tag="API" count="2"}`, `::articles{kind="post"}`,
	`::articles{service="web-pentest"}`, "::people", `::people{service="consulting"}`, "::clients", "::testimonials",
	"::accreditations", "::fit", "::founders", "::enquiry", `::file{name="sample-report.pdf"}`, ":::intro\nText\n:::",
	":::split{image=\"report-summary\"}\nText\n:::", "![](/images/invoice-desk)", "![](/images/name-1)", "![A file](/files/name-1.pdf)",
	"[Down](../faq/#nowhere)", "[The report](/files/sample-report.pdf)", "> [!NOTE]\n> Text[^1]\n\n[^1]: More", "```go\nvar x = 1\n```",
	"Text\n\n* * *\n\n  ::enquiry", "<!-- a doubt -->", "::unknown{a=\"b\"}\n\n::articles{count=\"many\"}",
}

// remembering is a site that is published again and again, with a memory.
type remembering struct {
	*testing.T
	*sitetest.Site
	memory   *render.Memory
	known    *render.Outlines
	stored   map[string][]byte
	bucket   map[release.Hash][]byte
	revision model.RevisionID
}

// newRemembering has lists that run to a second page, pages under others, and a page with each of bodyParts.
func newRemembering(t *testing.T) *remembering {
	var posts, pages []string
	for i := range 20 {
		posts = append(posts, fmt.Sprintf(`{"id": "post-%d", "date": "2026-01-%02d", "authors": ["jan-wzorcowy"], "tags": ["API"],
			"title": {"en": "Post %[1]d"}, "description": {"en": "About it"}, "body": {"en": "Text"}}`, i, i+1))
	}
	for i, part := range bodyParts {
		parent := ""
		if i%3 > 0 {
			parent = fmt.Sprintf(`"parent": "part-%d",`, i-1)
		}
		pages = append(pages, fmt.Sprintf(`{"id": "part-%d", %s "title": {"pl": "Część %[1]d"}, "body": {"pl": %[3]q}}`, i, parent, part))
	}
	site := sitetest.FullDemo(t, baseURL).Import(fmt.Sprintf(`"posts": [%s], "pages": [%s]`, strings.Join(posts, ","), strings.Join(pages, ",")))
	s := &remembering{T: t, Site: site, stored: map[string][]byte{}, bucket: map[release.Hash][]byte{}}
	s.restart("build")
	for _, it := range s.Snapshot.All() {
		s.save(it)
	}
	return s
}

func (s *remembering) save(it model.Item) {
	s.revision++
	s.Snapshot = maps.Clone(s.Snapshot)
	s.Snapshot.Put(model.Revision{ID: s.revision, Item: it, Digest: it.Digest()})
}

// restart leaves only what was stored, as a new process finds it.
func (s *remembering) restart(build string) {
	s.memory, s.known, s.Previous = render.NewMemory(build), &render.Outlines{}, nil
	for name, data := range s.stored {
		s.memory.Restore(name, data)
	}
}

// publish requires the release and the problems that a cold render gives, and lists the pages that were rendered.
func (s *remembering) publish(after string) (rendered []string) {
	s.Helper()
	input := s.Input
	input.Memory = s.memory
	warm := render.New(input)
	output := warm.Release(s.Now, func(hash release.Hash) bool { _, has := s.bucket[hash]; return !has }, s.known)
	maps.Copy(s.bucket, output.Blobs)
	for name, data := range output.Unstored() {
		s.stored[name] = data
		if !strings.HasPrefix(name, "search/") {
			rendered = append(rendered, name)
		}
	}

	input.Memory, input.Previous = nil, nil
	cold, known := render.New(input), &render.Outlines{}
	wanted := cold.Release(s.Now, func(release.Hash) bool { return true }, known)
	got, _ := output.Manifest.Encode()
	if want, _ := wanted.Manifest.Encode(); !bytes.Equal(got, want) {
		s.Fatalf("after %s, these differ from a cold render: %v", after, release.Diff(wanted.Manifest, output.Manifest))
	}
	for hash, want := range wanted.Blobs {
		if got, has := s.bucket[hash]; !has || !bytes.Equal(got, want) {
			s.Fatalf("after %s, the bucket lacks %.200q", after, want)
		}
	}
	if got, want := fmt.Sprint(warm.Problems(s.known)), fmt.Sprint(cold.Problems(known)); got != want {
		s.Fatalf("after %s, the problems are\n%s\nnot\n%s", after, got, want)
	}
	s.Live, s.Previous, s.Now = warm.Ledger(), warm.Site(), s.Now.Add(25*time.Hour)
	return rendered
}

func (s *remembering) set(key, path, value string) {
	items := s.Snapshot.All()
	it := items[slices.IndexFunc(items, func(it model.Item) bool { return it.Key() == key })].Clone()
	it.Values[path] = value
	s.save(it.Tidy())
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// edit changes one thing of one item, since a second change could hide that the first was missed.
func (s *remembering) edit(random *rand.Rand) string {
	items := s.Snapshot.Items(pick(random, model.Kinds()))
	if len(items) == 0 {
		return "nothing"
	}
	it := pick(random, items).Clone()
	lists := slices.Collect(it.Lists())
	switch action := random.IntN(20); {
	case action == 0 && !it.ID.Fixed():
		s.Snapshot = maps.Clone(s.Snapshot)
		delete(s.Snapshot, it.ID)
		return "deleting " + it.Key()
	case action == 1 && !it.ID.Fixed():
		it.ID = model.ItemID(fmt.Sprintf("%s-%032x", it.Kind(), s.revision))
		it.Values[it.Kind().Collection().HandleKey] = fmt.Sprint("copy-", s.revision)
		for _, lang := range model.Languages() {
			it.Values[it.SlugPath(lang)] = fmt.Sprint("copy-", s.revision)
		}
		s.save(it.Tidy())
		return "adding " + it.Key()
	case action < 5 && len(lists) > 0:
		list := pick(random, lists).Key
		entries := append(it.Entries(list), fmt.Sprint("entry", s.revision))
		random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		it.SetEntries(list, entries[random.IntN(2):])
		s.save(it.Tidy())
		return "rearranging " + model.Path(it.Key(), list)
	}
	slots := slices.Collect(it.Slots())
	if len(slots) == 0 {
		return "nothing"
	}
	slot := pick(random, slots)
	value := s.valueFor(random, slot, it.Value(slot))
	// This site is published with its problems, but no ledger can hold one service under two ids.
	if it.Kind() == model.KindService && slot.Path == "id" {
		return "nothing"
	}
	it.Values[slot.Path] = value
	s.save(it.Tidy())
	return fmt.Sprintf("setting %s to %.60q", model.Path(it.Key(), slot.Path), it.Values[slot.Path])
}

func (s *remembering) valueFor(random *rand.Rand, slot model.Slot, old string) string {
	field, small := slot.Field, 1+random.IntN(3)
	switch targets := s.Snapshot.ItemsOf(field.Targets()...); {
	case field.Managed:
		return old
	case random.IntN(8) == 0:
		return ""
	case len(targets) > 0:
		return string(pick(random, targets).ID)
	case len(field.Options) > 0:
		return pick(random, field.Options).Value
	}
	value, typed := map[model.Type]string{
		model.Markdown: old + "\n\n" + pick(random, bodyParts),
		model.Bool:     fmt.Sprint(old != "true"),
		model.Number:   fmt.Sprint(small),
		model.Date:     fmt.Sprintf("2026-0%d-15", small),
		model.Slug:     fmt.Sprint("name-", small),
		model.FileName: fmt.Sprintf("name-%d.pdf", small),
		model.Tag:      pick(random, []string{"API", "api", "IDOR", "New"}),
		model.Colour:   fmt.Sprintf("#%d04080", small),
	}[field.Type]
	if !typed {
		return fmt.Sprint(old, small)
	}
	return value
}

func TestAnySequenceOfEditsRendersAsFromCold(t *testing.T) {
	for seed := range *editSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			if seed > 0 {
				testenv.Long(t)
			}
			t.Parallel()
			s, random := newRemembering(t), rand.New(rand.NewPCG(seed, 0))
			s.publish("the start")
			for step := range *editSteps {
				if random.IntN(4) == 0 {
					s.restart("build")
				}
				s.publish(fmt.Sprintf("step %d, %s", step, s.edit(random)))
			}
		})
	}
}

// Each of these changes a page that is not the item's own.
func TestWhatOnePageShowsOfAnotherItemIsNeverStale(t *testing.T) {
	t.Parallel()
	s := newRemembering(t)
	s.publish("the start")
	for _, edit := range [][3]string{
		{"person.jan-wzorcowy", "name", "Jan Nowy"},
		{"page.part-0", "title.pl", "Dziadek"},
		{"page.part-2", "description.pl", "Wnuk"},
		{"page.contact", "title.pl", "Napisz"},
		{"page.post-list", "slug.en", "notes"},
		{"service.web-pentest", "name.en", "Web"},
		{"service.consulting", "summary.pl", "Inne"},
		{"post.post-0", "title.en", "The oldest"},
		{"post.post-0", "date", "2026-12-01"},
		{"image.invoice-desk", "alt.pl", "Biurko"},
		{"image.report-summary", "alt.pl", "Raport"},
		{"image.jan-wzorcowy", "name", "name-1"},
		{"image.sampleshop", "name", "shop"},
		{"file.sample-report.pdf", "title.pl", "Wzór"},
		{"contact", "email", "new@example.com"},
		{"credentials", "insurance.pl", "Polisa"},
		{"wording", "tags.en", "Topics"},
		{"navigation", "search", "false"},
		{"company", "description.pl", "Opis"},
	} {
		s.set(edit[0], edit[1], edit[2])
		if len(s.publish(fmt.Sprint(edit))) == 0 {
			t.Errorf("%v changed no page", edit)
		}
	}
}

func TestAPageThatItsBlocksMakeTooLargeHasThatProblemWhileTheyDo(t *testing.T) {
	t.Parallel()
	s := newRemembering(t)
	s.set("page.part-3", "body.pl", strings.Repeat("::enquiry\n\n", 100))
	s.publish("the start")
	short := s.Snapshot.Item(model.KindContact.ID())
	long := short.Clone()
	for i := range 15 {
		long.AddEntry("enquiryChecklist", fmt.Sprint(i), map[string]string{"en": "x", "pl": strings.Repeat("x", 1900)})
	}
	s.save(long)
	if !strings.Contains(s.Problems(), "page.part-3") {
		t.Fatalf("the page is not too large: %s", s.Problems())
	}
	s.publish("a long checklist")
	s.save(short)
	s.publish("the short one again")
}

func TestAProblemFollowsAnEntryThatWasTypedAgain(t *testing.T) {
	t.Parallel()
	s := newRemembering(t)
	for _, entry := range []string{"first", "second"} {
		it := s.Snapshot.Items(model.KindPost)[0].Clone()
		it.SetEntries("tags", []string{entry})
		it.Values["tags."+entry] = "two, tags"
		s.save(it.Tidy())
		s.publish(entry)
	}
}

func TestAnEditRendersOnlyThePagesThatItCanChange(t *testing.T) {
	t.Parallel()
	s := newRemembering(t)
	all := len(s.publish("the start"))
	s.restart("build")
	if rendered := s.publish("a restart"); len(rendered) > 0 {
		t.Errorf("with no edit, it rendered %v", rendered)
	}
	for key, want := range map[string]int{"page.part-3": 1, "page.home": 0, "page.about": 1} {
		s.set(key, "body.pl", "Nowa treść")
		if rendered := s.publish(key); len(rendered) != want {
			t.Errorf("an edit to %s rendered %v", key, rendered)
		}
	}
	s.restart("another build")
	if rendered := s.publish("an upgrade"); len(rendered) != all {
		t.Errorf("another build rendered %d of %d", len(rendered), all)
	}
}

func TestADamagedMemoryOnlyCostsTime(t *testing.T) {
	t.Parallel()
	s, random := newRemembering(t), rand.New(rand.NewPCG(1, 0))
	all := len(s.publish("the start"))
	for _, name := range slices.Sorted(maps.Keys(s.stored)) {
		data := s.stored[name]
		at := random.IntN(len(data))
		data[at]++
		s.stored[name] = pick(random, [][]byte{data, data[:at], nil})
	}
	s.restart("build")
	if rendered := s.publish("damage"); len(rendered) != all {
		t.Errorf("it rendered %d of %d", len(rendered), all)
	}
}
