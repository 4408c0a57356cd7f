package web

import (
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db"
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
	if r.Form.Has("typed") {
		kept, err := a.Store.KeptText(r.Context(), r.User.ID, r.id("typed"))
		if err == nil && kept.Item == id {
			return a.showKept(r, kept)
		} else if err != nil && !errors.Is(err, db.ErrNotFound) {
			return err
		}
	}
	saved, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	if saved.Deleted {
		return sendToBin(r)
	}
	screen, err := a.editorScreen(r, saved, saved.ID)
	if err != nil {
		return err
	}
	return r.render(admin.Editor(screen))
}

// editorScreen is for a form that holds the revision seen, which may be older than the draft.
func (a *App) editorScreen(r *request, saved model.Revision, seen model.RevisionID) (admin.EditorScreen, error) {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return admin.EditorScreen{}, err
	}
	id := saved.Item.ID
	screen := admin.EditorScreen{
		Item: saved.Item, Saved: saved, Base: saved.ID, Seen: seen, Addresses: liveAddresses(draft, id),
		Others:     a.presence.others(id, r.User.ID, a.Store.Now()),
		FormByMail: (id == model.ContactPage || id == model.KindContact.ID()) && !draft.Site().Settings.FormPosts(),
	}
	a.presence.enter(r.formID(), openForm{item: id, user: r.User, seenAt: a.Store.Now()})
	screen.Unseen, err = a.lastUnseen(r, saved, seen)
	if err != nil {
		return screen, err
	}
	if !screen.Behind() {
		screen.Seen = saved.ID
	}
	// A form that nobody has started on is not scolded for being empty.
	if saved.ID != 0 && !saved.Deleted {
		screen.Problems = draft.ProblemsOf(id)
	}
	if err := a.addToDos(r, &screen, draft.State.Drafts); err != nil {
		return screen, err
	}
	if err := a.addColleagues(r, &screen); err != nil {
		return screen, err
	}
	switch kind := id.Kind(); {
	case kind == model.KindService:
		published := draft.LiveLedger.PublishedID(id)
		screen.FixedID = published != "" && published == saved.Item.Handle()
		screen.Standards = standardsInUse(draft.Site())
	case kind.InLibrary():
		screen.Uses = draft.Uses()[id]
	}
	if id.Kind().HasPage() {
		screen.Tags = draft.Site().Tags
	}
	return screen, nil
}

func (a *App) addColleagues(r *request, screen *admin.EditorScreen) error {
	var commentsErr, requestsErr, sharesErr error
	screen.Comments, commentsErr = a.Store.Comments(r.Context(), screen.Item.ID)
	screen.Requests, requestsErr = a.Store.ReviewRequests(r.Context(), screen.Item.ID)
	screen.Shares, sharesErr = a.Store.Shares(r.Context(), screen.Item.ID)
	screen.Comments = screen.Comments.Open()
	return errors.Join(commentsErr, requestsErr, sharesErr)
}

// addToDos shows each of an item's at its place in the text.
func (a *App) addToDos(r *request, screen *admin.EditorScreen, drafts model.Snapshot) error {
	it := screen.Saved.Item
	toDos, err := a.Store.ToDosOf(r.Context(), it.ID)
	toDos = stillOpen(toDos, drafts)
	screen.ToDos = len(toDos)
	for _, toDo := range toDos {
		if _, hasPlace := it.Slot(toDo.Path); hasPlace && !it.Kind().InLibrary() { // The library warns by itself.
			warning := it.Warning(toDo.Path, toDo.Message)
			warning.Excerpt = toDo.Excerpt
			screen.Problems = append(screen.Problems, warning)
		}
	}
	return err
}

// lastUnseen is the latest save that a form lacks, a colleague's before the user's own.
// It is zero if the form lacks nothing.
func (a *App) lastUnseen(r *request, saved model.Revision, seen model.RevisionID) (model.HistoryEntry, error) {
	if seen == saved.ID {
		return model.HistoryEntry{}, nil
	}
	shown, shownErr := a.Store.Revision(r.Context(), saved.Item.ID, seen)
	saves, savesErr := a.Store.Saves(r.Context(), saved.Item.ID, seen)
	if err := errors.Join(shownErr, savesErr); err != nil || len(saves) == 0 {
		return model.HistoryEntry{}, err
	}
	if shown.Digest == saved.Digest && !saved.Deleted { // Someone only confirmed a translation.
		return model.HistoryEntry{}, nil
	}
	for _, save := range slices.Backward(saves) {
		if save.Author != r.User.Email {
			return save, nil
		}
	}
	return saves[len(saves)-1], nil
}

func liveAddresses(draft *publish.Draft, id model.ItemID) []string {
	live, isLive := draft.State.Live[id]
	if !draft.Published || !isLive && !id.Fixed() || live.Item.Hidden() {
		return nil
	}
	var paths []string
	for _, lang := range model.Languages() {
		path := draft.LiveLedger.Pages[ledger.Key(id, lang)].Path
		if path != "" && draft.State.Live.Item(id).ExistsIn(lang) {
			paths = append(paths, path)
		}
	}
	file := apiFileOf(draft.State.Live.Item(id))
	if file != "" && (file != api.EvidenceFile || draft.LiveLedger.Serves(ledger.Evidence)) {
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
