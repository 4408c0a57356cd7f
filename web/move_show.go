package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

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

func stillOpen(toDos []model.ToDo, drafts model.Snapshot) []model.ToDo {
	return slices.DeleteFunc(toDos, func(toDo model.ToDo) bool { return toDo.Done || toDo.Settled(drafts) })
}
