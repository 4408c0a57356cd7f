package web

import (
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if id == model.KindVersions.ID() {
		return r.redirect(admin.ItemURL(id))
	}
	if stranded, found := a.stranded.Get(r.Form.Get("typed")); found && stranded.userID == r.User.ID {
		a.stranded.Take(r.Form.Get("typed"))
		r.notice.Text = model.Say("This is what you typed. Save it to keep it.")
		return a.showUnsaved(r, id, stranded.form)
	}
	saved, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	if saved.Deleted {
		return r.done(model.Say("That item is in the bin."), "/bin")
	}
	screen, err := a.editorScreen(r, saved)
	if err != nil {
		return err
	}
	return r.render(admin.Editor(screen))
}

func (a *App) editorScreen(r *request, saved model.Revision) (admin.EditorScreen, error) {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return admin.EditorScreen{}, err
	}
	id := saved.Item.ID
	screen := admin.EditorScreen{
		Item: saved.Item, Saved: saved, Base: saved.ID, Addresses: liveAddresses(draft, id),
		FormByMail: (id == model.ContactPage || id == model.KindContact.ID()) && draft.Site().Settings.ContactFormURL == "",
	}
	// A form that nobody has started on is not scolded for being empty.
	if saved.ID != 0 {
		screen.Problems = draft.ProblemsOf(id)
	}
	switch id.Kind() {
	case model.KindService:
		screen.FixedID = draft.LiveLedger.PublishedID(id) != "" && draft.LiveLedger.PublishedID(id) == saved.Item.Handle()
		screen.Standards = standardsInUse(draft.Site())
	case model.KindImage:
		screen.Uses = draft.Uses()[id]
	}
	return screen, nil
}

func liveAddresses(draft *publish.Draft, id model.ItemID) []string {
	live, isLive := draft.State.Live[id]
	if !draft.Published || !isLive && !id.Fixed() || live.Item.Hidden() {
		return nil
	}
	var paths []string
	for _, lang := range model.Languages() {
		if draft.State.Live.Item(id).PagePath(lang) != "" {
			paths = append(paths, draft.LiveLedger.Pages[ledger.Key(id, lang)].Path)
		}
	}
	if file := apiFileOf(draft.State.Live.Item(id)); file != "" {
		paths = append(paths, api.AliasPath+file)
	}
	return paths
}

func standardsInUse(site *model.Site) []string {
	standards := map[string]bool{}
	for _, page := range site.Services {
		for _, standard := range page.Service.Standards {
			standards[standard] = true
		}
	}
	return slices.Sorted(maps.Keys(standards))
}
