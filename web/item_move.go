package web

import (
	"strconv"

	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) moveItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if err := a.Store.Move(r.Context(), r.actor(), id, step(r.PostForm.Get("direction"))); err != nil {
		return err
	}
	return r.redirect(admin.ListURL(id.Kind()) + "?page=" + strconv.Itoa(max(r.number("page"), 1)) + "#" + string(id))
}

func step(direction string) int { return map[string]int{"up": -1, "down": 1}[direction] }
