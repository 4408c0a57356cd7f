package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// seedRapid makes the default run short. docs/architecture.md has the flags for a long one.
func seedRapid() error {
	for name, value := range map[string]string{"seed": "3", "checks": "3", "steps": "60", "nofailfile": "true", "shrinktime": "0s"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			return err
		}
	}
	return nil
}

// machine has two people, a token and the command line work at random, often from screens that are out of date.
type machine struct {
	*world
	rules
	publisher, editor *person
	// tabs holds the screens that were opened and not used yet.
	tabs []tab
	// typed counts the words. Each that was acknowledged must stay within its author's reach.
	typed        int
	acknowledged map[string]*person
	everPublic   map[string]bool
	// inHistory holds the words on each screen that shows a save. Such a screen never changes.
	inHistory map[string][]string
	// outcomes counts what the steps came to, to show that a run reached them.
	outcomes map[string]int
	// token is the editor's.
	token string
	// extra is added to a plain publish.
	extra []string
}

func runMachine(t rapid.TB, extra ...string) {
	outcomes := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{world: newWorld(t), acknowledged: map[string]*person{}, inHistory: map[string][]string{}, outcomes: outcomes, extra: extra}
		m.begin()
		t.Repeat(m.steps())
	})
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		t.Logf("%6d %s", outcomes[outcome], outcome)
	}
}

func TestNothingGoesOutUnreadyAndNothingTypedIsLost(t *testing.T) {
	t.Parallel()
	runMachine(t)
}

// witness takes a run's failure.
type witness struct {
	testing.TB
	failure string
}

func (w *witness) Errorf(format string, args ...any) { w.failure += fmt.Sprintf(format, args...) }
func (w *witness) Logf(string, ...any)               {}
func (w *witness) Log(...any)                        {}

func TestTheMachineNoticesAnIgnoredHold(t *testing.T) {
	t.Parallel()
	seen := &witness{TB: t}
	runMachine(seen, "--all")
	wantText(t, seen.failure, "is public, and was never approved")
}

const machineCompany = `{"format": 1, "contact": {"email": "a@example.com"}, "company": {"name": "A", "legalName": "A sp. z o.o.", "email": "a@example.com",
	"address": {"streetAddress": "B 1", "addressLocality": "C", "postalCode": "90-001", "addressCountry": "PL"}}}`

func (m *machine) begin() {
	m.releases, m.everPublic = map[int]map[*page]texts{}, map[string]bool{}
	m.publisher, m.editor = m.hire(model.Publisher), m.hire(model.Editor)
	m.imprint(machineCompany, "import", "-")
	m.importPage(nil)
	m.importPage(nil)
	m.publishFromTheCommandLine()
	m.token = strings.TrimSpace(m.imprint("", "token", "add", m.editor.email, "--name", "Helper"))
	if m.oneIn(2) {
		m.switchTheRule()
	}
}

func (m *machine) word() string {
	m.typed++
	return fmt.Sprintf("w%dw", m.typed)
}

var wordPattern = regexp.MustCompile(`w\d+w`)

func wordsIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(wordPattern.FindAllString(text, -1))))
}

// readDrafts takes the drafts' texts from the store, and notices new pages. Each step checks its own effect on them.
func (m *machine) readDrafts() {
	state := m.state()
	for _, it := range state.Drafts.ItemsOf(machineKinds...) {
		if !it.ID.Fixed() && m.page(it.ID) == nil {
			m.pages = append(m.pages, &page{id: it.ID, key: it.Key(), approvals: map[int][]approval{}})
		}
	}
	for _, p := range m.pages {
		was, before, wasHeld := p.draft, p.draft.words(), p.held
		p.draft, p.head = nil, state.Head(p.id)
		if draft, exists := state.Drafts[p.id]; exists {
			p.draft = texts{}
			for _, field := range machineFields {
				p.draft[field] = draft.Item.Get(field)
			}
		}
		if !maps.Equal(was, p.draft) {
			p.edition++
			p.saves = append(p.saves, save{revision: p.head, by: m.last, text: p.draft})
		}
		for _, word := range before {
			if wasHeld && !slices.Contains(p.draft.words(), word) {
				p.withheld = append(p.withheld, word)
			}
		}
	}
}

func (t texts) words() []string { return wordsIn(fmt.Sprint(t)) }

// broughtBack follows a restore or an undo. More may be held again than must be.
func (m *machine) broughtBack(p *page, before texts) {
	if !maps.Equal(before, p.draft) {
		p.saves[len(p.saves)-1].bringsBack = true
	}
	heldAgain := m.state().Holds[p.id].Reason == model.HeldAgain
	if heldAgain && (!p.held || p.forSchedule) {
		p.held, p.forSchedule, p.undone = true, false, nil
		p.keptBack++
		m.outcomes["held again"]++
	}
	for _, word := range p.draft.words() {
		returned := slices.Contains(p.withheld, word) && !slices.Contains(before.words(), word)
		if returned && !p.held && !m.everPublic[word] {
			m.t.Fatalf("%s was held, and has come back ready", word)
		}
	}
	p.withheld = slices.DeleteFunc(p.withheld, func(word string) bool { return slices.Contains(p.draft.words(), word) })
}

func (m *machine) page(id model.ItemID) *page {
	for _, p := range m.pages {
		if p.id == id {
			return p
		}
	}
	return nil
}

func (m *machine) check(*rapid.T) {
	m.outcomes["steps in all"]++
	m.readDrafts()
	m.checkPublic()
	m.checkReadiness()
	m.checkReach()
}

func (m *machine) checkPublic() {
	public, approved := wordsIn(m.public()), wordsIn(fmt.Sprint(slices.Collect(maps.Values(m.liveTexts()))))
	for _, word := range public {
		if !slices.Contains(approved, word) {
			m.t.Fatalf("%s is public, and was never approved", word)
		}
	}
	if len(public) != len(approved) {
		m.t.Fatalf("the site has %v, though it was said to have %v", public, approved)
	}
	m.noteRelease()
}

func (m *machine) noteRelease() {
	live, err := m.store.LiveRelease(context.Background())
	m.must(err)
	m.releases[live.Number] = m.liveTexts()
	for _, p := range m.pages {
		for _, word := range p.live.words() {
			m.everPublic[word] = true
		}
	}
}

func (m *machine) checkReadiness() {
	var entries []draftEntry
	m.must(json.Unmarshal([]byte(m.imprint("", "drafts", "--json")), &entries))
	got, want := map[string]model.Readiness{}, map[string]model.Readiness{}
	for _, entry := range entries {
		got[entry.Key] = entry.State
	}
	for _, p := range m.pages {
		if !p.changed() {
			delete(p.approvals, p.edition)
		}
		if m.pending(p) {
			want[p.key] = m.readiness(p)
		}
		if want[p.key] == model.ReadinessReady && m.unapproved(p, p.draft, p.edition) {
			want[p.key] = model.ReadinessUnapproved
		}
	}
	if !maps.Equal(got, want) {
		m.t.Fatalf("the drafts are %v, want %v", got, want)
	}
}

func linksIn(on screen, pattern string) (links []string) {
	for _, match := range regexp.MustCompile(`href="([^"]*`+pattern+`[^"]*)"`).FindAllStringSubmatch(on.html, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	return slices.Compact(links)
}

// checkReach follows only links: from the pages and the bin into each history, and into each person's unsaved text.
func (m *machine) checkReach() {
	queue := linksIn(m.editor.open("/bin"), "/history")
	for _, kind := range machineKinds {
		if !slices.ContainsFunc(m.pages, func(p *page) bool { return p.id.Kind() == kind }) {
			continue
		}
		for _, link := range linksIn(m.editor.open(admin.ListURL(kind)), `/items/[a-z-]+-\w{32}`) {
			queue = append(queue, link+"/history")
		}
	}
	var saved []string
	for seen := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		history := m.editor.open(queue[0])
		queue = append(queue, linksIn(history, `/history\?`)...)
		for _, next := range linksIn(history, `page=\d`) {
			queue = append(queue, strings.Split(queue[0], "?")[0]+next)
		}
		for _, save := range linksIn(history, `/compare\?`) {
			if _, known := m.inHistory[save]; !known {
				_, comparison, _ := strings.Cut(m.editor.open(save).html, `class="diff"`)
				m.inHistory[save] = wordsIn(comparison)
			}
			saved = append(saved, m.inHistory[save]...)
		}
	}
	kept := map[*person][]string{m.publisher: m.publisher.keptWords(), m.editor: m.editor.keptWords()}
	for word, author := range m.acknowledged {
		if !slices.Contains(saved, word) && !slices.Contains(kept[author], word) {
			m.t.Fatalf("%s was acknowledged to %s, and no screen shows it", word, author.email)
		}
	}
}

func (p *person) keptLinks() []string { return linksIn(p.open("/unsaved"), `\?typed=`) }

func (p *person) keptWords() (words []string) {
	for _, link := range p.keptLinks() {
		words = append(words, wordsIn(p.open(link).html)...)
	}
	return words
}

func regexpGroup(text, pattern string) string {
	return regexp.MustCompile(pattern).FindStringSubmatch(text)[1]
}
