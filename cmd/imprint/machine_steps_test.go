package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/formtest"
)

// tab is a screen that someone has open, with the pages as they were then.
type tab struct {
	screen
	owner     *person
	then      map[*page]page
	readiness map[*page]model.Readiness
	site      map[*page]texts
	use       func(tab)
}

// rapid favours the names that sort first.
func (m *machine) steps() map[string]func(*rapid.T) {
	steps := map[string]func(){
		"edit": m.openEditor(m.edit), "edit again": m.openEditor(m.edit), "edit more": m.openEditor(m.edit),
		"mark": m.openEditor(m.mark), "remove": m.openEditor(m.remove), "create": m.create, "restore": m.restore, "decide": m.decide,
		"review": m.openReview, "review again": m.openReview, "unschedule": m.cancel, "rollback": m.openRollback, "undo": m.undo,
		"use a tab": m.useTab, "use another tab": m.useTab, "advance the clock": m.wait,
		"import":        func() { m.importPage(m.pickPage(func(p *page) bool { return p.draft != nil })) },
		"import a page": func() { m.needRoom(); m.importPage(nil) },
		"publish":       m.publishWithFlags, "drafts": m.markFromTheCommandLine,
		"edit through the token": m.writeThroughTheToken, "give an approval": m.openItemReview(m.approve), "give another approval": m.openItemReview(m.approve),
		"object": m.openItemReview(m.askForChanges), "request": m.openItemReview(m.askForReview), "switch the rule": m.switchTheRule,
		"restart": func() { m.stop(); m.start() },
	}
	actions := map[string]func(*rapid.T){"": m.check}
	for name, step := range steps {
		actions[name] = func(*rapid.T) {
			m.now = m.now.Add(6 * time.Second) // No two steps are one double click.
			step()
		}
	}
	return actions
}

func pick[T any](m *machine, choices []T) T {
	if len(choices) == 0 {
		m.t.Skip("there is nothing to choose from")
	}
	return choices[rapid.IntRange(0, len(choices)-1).Draw(m.t, "choice")]
}

func (m *machine) oneIn(n int) bool { return rapid.Uint().Draw(m.t, "chance")%uint(n) == 1 }

func (m *machine) anyone() *person { return pick(m, []*person{m.publisher, m.editor}) }

func (m *machine) pickPage(where func(*page) bool) *page {
	return pick(m, slices.DeleteFunc(slices.Clone(m.pages), func(p *page) bool { return !where(p) }))
}

// openTab shows a screen, and uses it at once or leaves it for a later step.
func (m *machine) openTab(owner *person, path string, use func(tab)) {
	opened := tab{screen: owner.open(path), owner: owner, then: map[*page]page{}, readiness: map[*page]model.Readiness{}, site: m.liveTexts(), use: use}
	for _, p := range m.pages {
		opened.then[p], opened.readiness[p] = *p, m.readiness(p)
	}
	if m.oneIn(2) {
		m.tabs = append(m.tabs, opened)
	} else {
		use(opened)
	}
}

func (m *machine) useTab() {
	if len(m.tabs) == 0 {
		m.t.Skip("no tab is open")
	}
	oldest := m.tabs[0]
	m.tabs = m.tabs[1:]
	oldest.use(oldest)
}

func (m *machine) openEditor(use func(tab, *page)) func() {
	return func() {
		p := m.pickPage(func(p *page) bool { return p.draft != nil })
		m.openTab(m.anyone(), admin.ItemURL(p.id), func(editor tab) { use(editor, p) })
	}
}

func (m *machine) edit(editor tab, p *page) {
	word, field := m.word(), pick(m, machineFields[1:])
	text := word
	if field == "description.en" && m.oneIn(6) {
		text += strings.Repeat(" x", model.MaxTextRunes)
	}
	got := editor.owner.submit(editor.owner.button(editor.screen, "Save draft").Set(field, text))
	m.acknowledged[word] = editor.owner
	m.readDrafts()
	saved := got.says("The draft is saved")
	if saved != (p.draft[field] == word) || !saved && !strings.Contains(got.path, "?typed=") {
		m.t.Fatalf("%s said that %s was saved: %t. The draft has %q", got.path, word, saved, p.draft[field])
	}
	m.outcomes[fmt.Sprint("text saved at once: ", saved)]++
}

func (m *machine) decide() {
	author := m.anyone()
	shown := author.open(pick(m, author.keptLinks()))
	var choices []string
	for _, label := range []string{"Keep the chosen text", "Restore it, with", "Save draft", "Drop my text", "Keep it for later"} {
		if _, offered := formtest.Press(shown.html, label); offered {
			choices = append(choices, label)
		}
	}
	choice := pick(m, choices)
	binned := slices.DeleteFunc(slices.Clone(m.pages), func(p *page) bool { return p.draft != nil })
	author.submit(author.button(shown, choice))
	m.readDrafts()
	for _, p := range binned {
		m.broughtBack(p, nil)
	}
	m.outcomes["kept text: "+choice]++
	for _, word := range wordsIn(shown.html) {
		if choice == "Drop my text" && m.acknowledged[word] == author {
			delete(m.acknowledged, word)
		}
	}
}

// needRoom keeps the pages few, so that people often meet on one.
func (m *machine) needRoom() {
	if len(m.pages) >= 6 {
		m.t.Skip("there are enough pages")
	}
}

func (m *machine) create() {
	m.needRoom()
	author, word, kind := m.anyone(), m.word(), pick(m, machineKinds)
	author.submit(author.button(author.open(admin.ListURL(kind)), kind.Collection().Add).Set("title", word))
	m.acknowledged[word] = author
	m.readDrafts()
	m.hold(m.pages[len(m.pages)-1])
	m.pages[len(m.pages)-1].byHand = false
}

func (m *machine) mark(editor tab, p *page) {
	label := pick(m, []string{"Not ready", "Ready to publish"})
	if editor.readiness[p] == model.ReadinessScheduled {
		label = "Take it out of the schedule"
	}
	got := editor.owner.submit(editor.owner.button(editor.screen, label))
	switch then := editor.then[p]; {
	case label != "Ready to publish":
		m.hold(p)
	case got.says("Marked as ready"):
		if !maps.Equal(then.draft, p.draft) || then.keptBack != p.keptBack && m.readiness(p) != model.ReadinessReady {
			m.t.Fatalf("%s was marked ready by someone who had not seen it as it is", p.key)
		}
		m.markReady(p)
	default:
		m.outcomes["ready refused"]++
	}
}

func (m *machine) remove(editor tab, p *page) {
	label := pick(m, []string{"Discard draft", "Delete"})
	form, offered := formtest.Press(editor.html, label)
	if !offered {
		return
	}
	before := m.state().Head(p.id)
	got := editor.owner.submit(form)
	if got.says("<h1>Delete “") || got.says("<h1>Discard the draft of") {
		got = editor.owner.submit(editor.owner.button(got, label))
	}
	m.readDrafts()
	if got.says("” is in the bin") && p.draft != nil || got.says("back to what is live. What you discarded") && p.changed() {
		m.t.Fatalf("%s was said to be done, and the draft of %s is %v", label, p.key, p.draft)
	}
	if m.state().Head(p.id) != before {
		m.takeBack(p)
		p.saves[len(p.saves)-1].discards = label == "Discard draft"
		m.outcomes[label]++
	}
}

func (m *machine) restore() {
	author, p := m.anyone(), pick(m, m.pages)
	if form, offered := formtest.Press(author.open(admin.ItemURL(p.id)+"/history").html, "Restore"); offered {
		before := p.draft
		author.submit(form)
		m.readDrafts()
		m.broughtBack(p, before)
		m.outcomes["restored"]++
	}
}

func (m *machine) importPage(p *page) {
	word := m.word()
	kind, id, fields := machineKinds[len(m.pages)%len(machineKinds)], word, texts{"title.en": word}
	if p != nil {
		kind, id, fields = p.id.Kind(), strings.TrimPrefix(p.key, string(p.id.Kind())+"."), p.draft
	}
	in := func(text string) texts { return texts{"en": text} }
	entry := map[string]any{"id": id, "title": in(fields["title.en"]), "description": in(word), "body": in(fields["body.en"])}
	if kind.Dated() {
		entry["date"] = m.now.In(m.state().Zone()).Format(time.DateOnly)
		if p != nil {
			entry["date"] = m.state().Drafts.Item(p.id).Get("date")
		}
	}
	file, err := json.Marshal(map[string]any{"format": 1, kind.Collection().Plural: []any{entry}})
	m.must(err)
	m.imprint(string(file), "import", "-")
	m.acknowledged[word] = m.editor
	m.readDrafts()
}

func (m *machine) undo() {
	author := m.anyone()
	links := slices.DeleteFunc(linksIn(author.open("/transfer"), "/undo/"), func(link string) bool { return link == "/transfer/undo/1" })
	m.openTab(author, pick(m, links), func(preview tab) {
		form, undoing := formtest.Press(preview.html, "Undo the import")
		if !undoing {
			form = author.button(preview.screen, "Put it back")
		}
		before := m.state()
		author.submit(form)
		m.readDrafts()
		for _, p := range m.pages {
			if m.state().Head(p.id) == before.Head(p.id) {
				continue
			}
			if p.draft != nil && !maps.Equal(preview.then[p].draft, p.draft) && !containsEach(preview.html, p.draft, preview.then[p].draft) {
				m.t.Fatalf("%s became %v, which its preview did not show", p.key, p.draft)
			}
			m.broughtBack(p, preview.then[p].draft)
			if undoing || p.draft == nil {
				m.takeBack(p)
			}
			m.outcomes[fmt.Sprint("import undone, not put back: ", undoing)]++
		}
	})
}

// containsEach reports whether a screen shows every text that differs from what was there before.
func containsEach(html string, after, before texts) bool {
	return !slices.ContainsFunc(machineFields, func(f string) bool { return after[f] != before[f] && !strings.Contains(html, after[f]) })
}

func (m *machine) markFromTheCommandLine() {
	p, verb := m.pickPage(m.pending), pick(m, []string{"hold", "ready"})
	m.imprint("", "drafts", verb, p.key)
	if verb == "hold" {
		m.hold(p)
	} else {
		m.markReady(p)
	}
}

func (m *machine) publishWithFlags() {
	switch pick(m, []string{"", "--only", "", "--all"}) {
	case "--only":
		p := m.pickPage(m.pending)
		if m.unapproved(p, p.draft, p.edition) {
			if said, code := m.try("", "publish", "--only", p.key); code == 0 || !strings.Contains(said, "needs a second person's approval") {
				m.t.Fatalf("%s has no approval, and its publish said: %s", p.key, said)
			}
			m.outcomes["refused for want of an approval"]++
			return
		}
		m.imprint("", "publish", "--only", p.key)
		m.publish(p, p.draft, p.edition)
	case "--all":
		m.imprint("", "publish", "--all")
		m.publishEach(model.ReadinessReady, model.ReadinessHeld)
	default:
		m.publishFromTheCommandLine()
	}
	m.outcomes["published from the command line"]++
}

func (m *machine) publishFromTheCommandLine() {
	m.imprint("", append([]string{"publish"}, m.extra...)...)
	m.publishEach(model.ReadinessReady)
}

func (m *machine) publishEach(states ...model.Readiness) {
	for _, p := range m.pages {
		if p.changed() && slices.Contains(states, m.readiness(p)) && !m.unapproved(p, p.draft, p.edition) {
			m.publish(p, p.draft, p.edition)
		}
	}
}

func (m *machine) openReview() {
	m.pickPage(m.pending)
	m.openTab(m.publisher, "/review", m.review)
}

// review changes some ticks, then stores them, publishes or schedules.
func (m *machine) review(review tab) {
	label := pick(m, []string{"Publish now", "Schedule", "Check the ticked"})
	form := m.publisher.button(review.screen, "Check the ticked")
	form.Action = map[string]string{"Publish now": "/publish", "Schedule": "/schedules", "Check the ticked": "/review"}[label]
	s := &promise{
		at:    m.now.Add(time.Duration(pick(m, []int{5, 15, 25})) * time.Minute).Truncate(time.Minute),
		texts: map[*page]texts{}, revisions: map[*page]model.RevisionID{}, editions: map[*page]int{},
	}
	if label == "Schedule" {
		form.Set("at", s.at.In(m.state().Zone()).Format("2006-01-02T15:04"))
	}
	for _, box := range form.Boxes["change"] {
		var change model.Change
		_, err := fmt.Sscan(box, &change.Item, &change.From, &change.To)
		m.must(err)
		p, ticked := m.page(change.Item), slices.Contains(form.Fields["change"], box)
		if ticked != (review.readiness[p] == model.ReadinessReady) {
			m.t.Fatalf("%s is %s, and ticked: %t", p.key, review.readiness[p], ticked)
		}
		ticked = ticked != m.oneIn(3)
		form.Tick("change", box, ticked)
		if ticked {
			s.texts[p], s.revisions[p], s.editions[p] = review.then[p].draft, change.To, review.then[p].edition
		} else if review.readiness[p] == model.ReadinessReady && m.readiness(p) == model.ReadinessReady && p.changed() {
			m.hold(p)
		}
	}
	got := m.publisher.submit(form)
	if got.status != http.StatusOK {
		m.outcomes[label+" refused"]++
		return
	}
	m.outcomes[label]++
	for p, shown := range s.texts {
		then := review.then[p]
		overruled := then.keptBack != p.keptBack && m.readiness(p) != model.ReadinessReady || then.takenBack != p.takenBack
		if overruled && !maps.Equal(shown, p.live) {
			m.t.Fatalf("%s was accepted, though it was kept or taken back after the review was shown", p.key)
		}
		if review.readiness[p] == model.ReadinessHeld && label != "Schedule" {
			m.markReady(p)
		}
		published := label == "Publish now" && got.says("is live</h1>")
		if (published || label == "Schedule") && m.unapproved(p, shown, then.edition) {
			m.t.Fatalf("%s was accepted without an approval of its text", p.key)
		}
		if published {
			m.publish(p, shown, then.edition)
		}
	}
	if label == "Schedule" {
		m.schedule(s)
	}
}

var cancelPattern = regexp.MustCompile(`action="([^"]+)"><button class="button small">Cancel<`)

func (m *machine) cancel() {
	buttons := cancelPattern.FindAllStringSubmatch(m.publisher.open("/").html, -1)
	if len(buttons) != len(m.schedules) {
		m.t.Fatalf("the overview offers to cancel %d schedules, want %d", len(buttons), len(m.schedules))
	}
	i := slices.Index(m.schedules, pick(m, m.schedules))
	m.publisher.submit(formtest.Form{Action: buttons[i][1]})
	m.schedules = slices.Delete(m.schedules, i, i+1)
	m.outcomes["schedule cancelled"]++
}

// wait lets ten minutes pass, one at a time, so that each release is noted.
func (m *machine) wait() {
	if len(m.schedules) == 0 {
		m.t.Skip("nothing is waiting")
	}
	for range 10 {
		m.now = m.now.Add(time.Minute)
		waiting := len(m.schedules)
		m.must(m.world.publisher.Tick(context.Background()))
		m.runSchedules(m.now)
		m.outcomes["schedules run"] += waiting - len(m.schedules)
		m.noteRelease()
	}
}

func (m *machine) openRollback() {
	number := pick(m, slices.Sorted(maps.Keys(m.releases)))
	m.openTab(m.publisher, fmt.Sprintf("/releases/%d/rollback", number), func(preview tab) {
		got := m.publisher.submit(m.publisher.button(preview.screen, "Roll back now"))
		done := got.says("is live</h1>")
		if done != sameSite(preview.site, m.liveTexts()) {
			m.t.Fatalf("the rollback was done: %t. It showed %v, and the site has %v", done, preview.site, m.liveTexts())
		}
		if done {
			m.rollBack(number)
		}
		m.outcomes[fmt.Sprint("rolled back: ", done)]++
	})
}
