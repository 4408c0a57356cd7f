package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/formtest"
)

// save is one change of a page's text. by is nil for the command line.
type save struct {
	revision             model.RevisionID
	by                   *person
	text                 texts
	discards, bringsBack bool
}

// approval knows who had written the text that it is of.
type approval struct {
	by      *person
	writers []*person
}

// writers lists who made the saves since the live one, or since the last discard that left what is live and was not taken back.
func (p *page) writers(live model.RevisionID) (writers []*person) {
	for i, each := range p.saves {
		switch {
		case each.revision <= live:
		case each.discards && i < len(p.saves)-1 && maps.Equal(each.text, p.live) &&
			!slices.ContainsFunc(p.saves[i:], func(later save) bool { return later.bringsBack }):
			writers = nil
		default:
			writers = append(writers, each.by)
		}
	}
	return writers
}

// unapproved reports whether the rule keeps a text back: some save in it has no approval but its own writer's.
func (r *rules) unapproved(p *page, text texts, edition int) bool {
	approvals := p.approvals[edition]
	if !r.required || maps.Equal(text, p.live) {
		return false
	}
	return len(approvals) == 0 || slices.ContainsFunc(approvals[0].writers, func(writer *person) bool {
		return !slices.ContainsFunc(approvals, func(a approval) bool { return a.by != writer })
	})
}

func (p *page) spendApprovals(published int) {
	maps.DeleteFunc(p.approvals, func(edition int, _ []approval) bool { return edition <= published })
}

func (r *rules) holdWhileChanged(p *page) {
	if r.readiness(p) == model.ReadinessReady {
		p.keptBack++
	}
	if !p.byHand {
		p.held, p.forSchedule, p.whileChanged = true, false, true
	}
}

func (m *machine) switchTheRule() {
	m.required = !m.required
	m.must(m.store.RequireApproval(context.Background(), model.CommandLine(), m.required))
}

// writeThroughTheToken takes either of its two routes.
func (m *machine) writeThroughTheToken() {
	p, word := m.pickPage(func(p *page) bool { return p.draft != nil && m.state().Keys()[p.id] == p.key }), m.word()
	fields := fmt.Sprintf(`"body": {"en": %q}`, word)
	_, id, _ := strings.Cut(p.key, ".")
	method, path, body := http.MethodPatch, "/drafts.json", fmt.Sprintf(`{"format": 1, %q: [{"id": %q, %s}]}`, p.id.Kind().Collection().Plural, id, fields)
	if m.oneIn(2) {
		method, path = http.MethodPost, "/mcp"
		body = fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "update_item", "arguments": {"key": %q, "version": %d, "fields": {%s}}}}`, p.key, p.head, fields)
	}
	m.t.Logf("the token sends %s", body)
	request := httptest.NewRequest(method, defaultAdminURL+path, strings.NewReader(body))
	request.Header = http.Header{"Authorization": {"Bearer " + m.token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	answer := httptest.NewRecorder()
	m.app.ServeHTTP(answer, request)
	m.acknowledged[word], m.last = m.editor, m.editor
	m.readDrafts()
	if p.draft["body.en"] != word {
		m.t.Fatalf("the token did not write %s: %s", word, answer.Body)
	}
	m.outcomes[fmt.Sprint("a token wrote in what was ", m.readiness(p))]++
	m.holdWhileChanged(p)
}

func (m *machine) openItemReview(use func(tab, *page)) func() {
	return func() {
		p := m.pickPage((*page).changed)
		m.openTab(m.anyone(), admin.ItemReviewURL(p.id), func(review tab) { use(review, p) })
	}
}

// giveVerdict sends the form even where its screen has no such button, and reports whether it was taken.
func (m *machine) giveVerdict(review tab, p *page, verdict string, fields ...string) bool {
	shown := regexpGroup(review.html, `name="shown" value="([^"]+)"`)
	form := formtest.Form{Action: admin.ItemURL(p.id) + "/verdict", Fields: map[string][]string{}}.Set(admin.ShownField, shown).Set("verdict", verdict)
	for pair := range slices.Chunk(fields, 2) {
		form.Set(pair[0], pair[1])
	}
	taken := review.owner.submit(form).status == http.StatusOK
	if taken && !maps.Equal(review.then[p].draft, p.draft) {
		m.t.Fatalf("%s got a verdict from someone who had not seen it as it is", p.key)
	}
	m.outcomes[fmt.Sprintf("verdict %s taken: %t", verdict, taken)]++
	return taken
}

func (m *machine) approve(review tab, p *page) {
	var ready []string
	if m.oneIn(2) {
		ready = []string{"ready", "yes"}
	}
	if !m.giveVerdict(review, p, admin.Approve, ready...) {
		return
	}
	writers := p.writers(m.state().Live[p.id].ID)
	if !slices.ContainsFunc(writers, func(writer *person) bool { return writer != review.owner }) {
		m.t.Fatalf("%s approved their own work on %s", review.owner.email, p.key)
	}
	p.approvals[p.edition] = append(p.approvals[p.edition], approval{review.owner, writers})
	if m.readiness(p) == model.ReadinessHeld && !m.state().Held[p.id] {
		if ready == nil || review.then[p].keptBack != p.keptBack {
			m.t.Fatalf("an approval lifted a hold on %s that it was not asked to, or had not seen", p.key)
		}
		m.markReady(p)
	}
}

func (m *machine) askForChanges(review tab, p *page) {
	if !m.giveVerdict(review, p, admin.AskForChanges, admin.VerdictNoteField, "No") {
		return
	}
	delete(p.approvals, p.edition)
	m.unschedule(p, func(s *promise) bool { return s.editions[p] == p.edition })
	if !p.held || p.forSchedule {
		m.holdWhileChanged(p)
	}
}

func (m *machine) askForReview(review tab, p *page) {
	colleague := regexpGroup(review.html, `<option value="(\d+)"`)
	got := review.owner.submit(review.owner.button(review.screen, "Ask for review").Set("reviewer", colleague))
	if got.status == http.StatusOK && m.readiness(p) == model.ReadinessReady {
		m.holdWhileChanged(p)
	}
	m.outcomes[fmt.Sprint("review asked for: ", got.status == http.StatusOK)]++
}
