package main

import (
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// texts is a page's fields. Each holds a word that was typed only once. It is nil for no page.
type texts map[string]string

// machineKinds are those that have machineFields. Here each is called a page.
var machineKinds = []model.Kind{model.KindAdvisory, model.KindPage, model.KindPost, model.KindCaseStudy}

var machineFields = []string{"title.en", "description.en", "body.en"}

// rules is the manual's account of readiness, kept apart from the code that is tested.
type rules struct {
	pages     []*page
	schedules []*promise
	releases  map[int]map[*page]texts
	// required is the rule on approvals.
	required bool
}

type page struct {
	id          model.ItemID
	key         string
	head        model.RevisionID
	draft, live texts
	// held is set by a person, by being new or by a schedule. undone is what rollbacks took off the site.
	held, forSchedule bool
	undone            []texts
	// withheld are the words that left the draft while it was held, and were never approved.
	withheld []string
	// keptBack and takenBack count what must stop a screen that was shown before.
	keptBack, takenBack int
	// byHand is set with a person's "Not ready", and whileChanged with the hold of a token or a review.
	byHand, whileChanged bool
	// edition counts the draft's changes. approvals are by edition.
	edition   int
	saves     []save
	approvals map[int][]approval
}

// promise is a schedule that is waiting.
type promise struct {
	at        time.Time
	texts     map[*page]texts
	revisions map[*page]model.RevisionID
	editions  map[*page]int
}

func (p *page) changed() bool { return !maps.Equal(p.draft, p.live) }

func (p *page) carriesUndone() bool {
	return slices.ContainsFunc(p.undone, func(undone texts) bool {
		return slices.ContainsFunc(machineFields, func(f string) bool { return undone[f] != p.live[f] && undone[f] == p.draft[f] })
	})
}

func (r *rules) readiness(p *page) model.Readiness {
	switch {
	case slices.ContainsFunc(r.schedules, func(s *promise) bool { return s.revisions[p] != 0 }):
		return model.ReadinessScheduled
	case p.held || p.carriesUndone():
		return model.ReadinessHeld
	}
	return model.ReadinessReady
}

func (r *rules) pending(p *page) bool {
	return p.changed() || r.readiness(p) == model.ReadinessScheduled
}

func (r *rules) unschedule(p *page, where func(*promise) bool) {
	for _, s := range r.schedules {
		if where == nil || where(s) {
			delete(s.texts, p)
			delete(s.revisions, p)
		}
	}
	r.schedules = slices.DeleteFunc(r.schedules, func(s *promise) bool { return len(s.texts) == 0 })
}

func (r *rules) hold(p *page) {
	if r.readiness(p) != model.ReadinessHeld {
		p.keptBack++
	}
	r.unschedule(p, nil)
	p.endHold()
	p.held, p.byHand = true, true
}

func (r *rules) markReady(p *page) {
	r.unschedule(p, nil)
	p.endHold()
}

func (p *page) endHold() {
	p.held, p.forSchedule, p.byHand, p.whileChanged, p.undone = false, false, false, false, nil
}

// takeBack is a deletion, a discard or the undoing of an import.
func (r *rules) takeBack(p *page) {
	r.unschedule(p, nil)
	p.takenBack++
	switch {
	case p.changed():
	case p.forSchedule:
		p.endHold()
	case p.whileChanged: // What a rollback undid is still remembered.
		p.held, p.whileChanged = false, false
	}
}

// wentOut ends a hold, unless it is a person's and covers more than was published.
func (p *page) wentOut() {
	if p.forSchedule || !p.changed() || !p.held && !p.carriesUndone() {
		p.endHold()
	}
}

func (r *rules) publish(p *page, shown texts, edition int) {
	if r.readiness(p) == model.ReadinessReady && maps.Equal(p.live, shown) {
		return
	}
	p.spendApprovals(edition)
	r.unschedule(p, nil)
	p.live = shown
	p.wentOut()
}

func (r *rules) schedule(s *promise) {
	for p, revision := range s.revisions {
		r.unschedule(p, func(other *promise) bool { return other.revisions[p] >= revision || !other.at.Before(s.at) })
		if !p.held && (revision == p.head || !p.carriesUndone()) {
			p.held, p.forSchedule, p.undone = true, p.live != nil, nil
		}
		p.keptBack++
	}
	r.schedules = append(r.schedules, s)
	slices.SortStableFunc(r.schedules, func(a, b *promise) int { return a.at.Compare(b.at) })
}

func (r *rules) runSchedules(now time.Time) {
	for len(r.schedules) > 0 && !r.schedules[0].at.After(now) {
		due := r.schedules[0]
		r.schedules = r.schedules[1:]
		if slices.ContainsFunc(r.pages, func(p *page) bool { return due.revisions[p] != 0 && r.unapproved(p, due.texts[p], due.editions[p]) }) {
			continue
		}
		for p, scheduled := range due.texts {
			p.spendApprovals(due.editions[p])
			p.live = scheduled
			if r.readiness(p) != model.ReadinessScheduled {
				p.wentOut()
			}
		}
	}
}

func (r *rules) rollBack(number int) {
	for _, p := range r.pages {
		old := r.releases[number][p]
		if maps.Equal(old, p.live) {
			continue
		}
		clear(p.approvals)
		if !p.held || p.whileChanged {
			p.undone = append(p.undone, p.live)
		}
		p.live = old
		r.schedules = slices.DeleteFunc(r.schedules, func(s *promise) bool { return s.revisions[p] != 0 })
	}
}

func (r *rules) liveTexts() map[*page]texts {
	live := map[*page]texts{}
	for _, p := range r.pages {
		if p.live != nil {
			live[p] = p.live
		}
	}
	return live
}

func sameSite(a, b map[*page]texts) bool { return maps.EqualFunc(a, b, maps.Equal[texts, texts]) }
