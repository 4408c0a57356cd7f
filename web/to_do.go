package web

import (
	"errors"
	"net/url"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func stillOpen(toDos []model.ToDo, drafts model.Snapshot) []model.ToDo {
	return slices.DeleteFunc(toDos, func(toDo model.ToDo) bool { return toDo.Done || toDo.Settled(drafts) })
}

// chosenToDos are those that the screen's filters leave, whatever their topic.
func (a *App) chosenToDos(r *request) ([]model.ToDo, error) {
	state, stateErr := a.Store.State(r.Context())
	toDos, toDosErr := a.Store.ToDos(r.Context())
	if err := errors.Join(stateErr, toDosErr); err != nil {
		return nil, err
	}
	item, wantsDone := model.ItemID(r.Form.Get("item")), r.Form.Get("show") == "done"
	return slices.DeleteFunc(toDos, func(toDo model.ToDo) bool {
		return toDo.Done != wantsDone || toDo.Settled(state.Drafts) || item != "" && toDo.Item != item
	}), nil
}

func (a *App) showMove(r *request) error {
	toDos, toDosErr := a.chosenToDos(r)
	latest, latestErr := a.Store.LatestMove(r.Context())
	if err := errors.Join(toDosErr, latestErr); err != nil {
		return err
	}
	screen := admin.MoveScreen{Latest: latest, Counts: map[model.Topic]int{}}
	for _, toDo := range toDos {
		screen.Counts[toDo.Topic]++
	}
	screen.ToDos, screen.Pager = pageOf(r, model.ToDosOn(model.Topic(r.Form.Get("topic")), toDos))
	if key, site, found := a.oldSites.Newest(func(site *oldSite) bool { return site.userID == r.User.ID }); found {
		screen.Waiting, screen.WaitingKey = site.name, key
	}
	return r.render(admin.Move(screen))
}

// tickToDos ticks off one thing or a whole topic. On the list of those that are done, it puts them back.
func (a *App) tickToDos(r *request) error {
	keys := r.PostForm["key"]
	if r.PostForm.Has("all") {
		toDos, err := a.chosenToDos(r)
		if err != nil {
			return err
		}
		for _, toDo := range model.ToDosOn(model.Topic(r.Form.Get("topic")), toDos) {
			keys = append(keys, toDo.Key())
		}
	}
	done := r.Form.Get("show") != "done"
	if err := a.Store.MarkToDos(r.Context(), keys, done); err != nil {
		return err
	}
	back := url.Values{}
	for _, filter := range []string{"topic", "item", "show", "page"} {
		if value := r.Form.Get(filter); value != "" && (filter == "item" || filter == "show" || !r.PostForm.Has("all")) {
			back.Set(filter, value)
		}
	}
	said := model.Say("Ticked off: %d.", len(keys))
	if !done {
		said = model.Say("Back on the list: %d.", len(keys))
	}
	return r.done(said, (&url.URL{Path: admin.MoveURL, RawQuery: back.Encode()}).String())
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
