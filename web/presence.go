package web

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// presenceLifetime outlasts a hidden tab, whose timers a browser runs only once a minute.
const presenceLifetime = 90 * time.Second

// presence knows who has which item's form open.
type presence struct {
	mu    sync.Mutex
	forms map[string]openForm
}

type openForm struct {
	item   model.ItemID
	user   model.User
	seenAt time.Time
}

func (p *presence) enter(formID string, form openForm) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.forms, func(_ string, f openForm) bool { return form.seenAt.Sub(f.seenAt) > presenceLifetime })
	p.forms[formID] = form
}

func (p *presence) leave(formID string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.forms, formID)
}

// others names everyone else who has an item open.
func (p *presence) others(item model.ItemID, userID int64, now time.Time) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var names []string
	for _, form := range p.forms {
		if form.item == item && form.user.ID != userID && now.Sub(form.seenAt) <= presenceLifetime {
			names = append(names, form.user.Email)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkIn is an open form saying that it still is, and asking what has become of its item.
func (a *App) checkIn(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if owner, proven := a.formOwner(r.PostForm); owner != r.User.ID || !proven {
		return unreadableForm()
	}
	if r.PostForm.Has("leaving") {
		a.presence.leave(r.formID())
		return r.json(r.status, autosaveAnswer{})
	}
	saved, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	screen, err := a.editorScreen(r, saved, revisionIn(r.PostForm, admin.SeenField))
	if err != nil {
		return err
	}
	return r.sendRegions(autosaveAnswer{Seen: screen.Seen, Behind: screen.Behind()}, screen.StandingRegions())
}
