package web

import (
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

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
		stays := filter == "item" || filter == "show" || !r.PostForm.Has("all")
		if value := r.Form.Get(filter); value != "" && stays {
			back.Set(filter, value)
		}
	}
	said := model.Say("Ticked off: %d.", len(keys))
	if !done {
		said = model.Say("Back on the list: %d.", len(keys))
	}
	return r.done(said, (&url.URL{Path: admin.MoveURL, RawQuery: back.Encode()}).String())
}
