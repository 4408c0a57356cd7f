package web

import (
	"slices"
	"strconv"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showList(kind model.Kind) handler {
	return func(r *request) error {
		draft, err := a.Publisher.Draft(r.Context())
		if err != nil {
			return err
		}
		problems := map[model.ItemID]int{}
		for _, problem := range draft.Problems().Blocking() {
			problems[problem.Item.ID]++
		}
		words, status := search.Parse(r.Form.Get("q")), r.Form.Get("status")
		screen := admin.ListScreen{Kind: kind, Filtered: len(words) > 0 || status != "", Counts: map[model.Readiness]int{}}
		items := draft.State.Drafts.Items(kind)
		if kind == model.KindImage {
			slices.Reverse(items) // What was just uploaded comes first.
		}
		for i, it := range items {
			var readiness model.Readiness
			if draft.State.Pending(it.ID) {
				readiness = draft.State.Readiness(it.ID)
				screen.Counts[readiness]++
			}
			hasStatus := status == "" || status == string(draft.State.Status(it.ID)) || status == string(readiness) ||
				status == "problems" && problems[it.ID] > 0
			if hasStatus && a.index.InNames(draft.State.Drafts, it, words) {
				screen.Rows = append(screen.Rows, admin.ListRow{Item: it, Problems: problems[it.ID], First: i == 0 || items[i-1].ID.Fixed(), Last: i == len(items)-1})
			}
		}
		screen.Rows, screen.Pager = pageOf(r, screen.Rows)
		switch kind {
		case model.KindImage:
			uses := draft.Uses()
			for i, row := range screen.Rows {
				screen.Rows[i].Uses = len(uses[row.Item.ID])
			}
			return r.render(admin.Library(screen))
		case model.KindService:
			screen.Retired = retired(draft.LiveLedger.Retired())
		}
		return r.render(admin.List(screen))
	}
}

// createItem takes the title to be in the user's language.
func (a *App) createItem(kind model.Kind) handler {
	return func(r *request) error {
		id, err := a.Store.Create(r.Context(), r.actor(), kind, r.PostForm.Get("title"), r.User.Language)
		if err != nil {
			return err
		}
		return r.redirect(admin.ItemURL(id))
	}
}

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

func (a *App) showBin(r *request) error {
	offset, limit := r.window()
	binned, err := a.Store.Bin(r.Context(), offset, limit)
	if err != nil {
		return err
	}
	rows := make([]admin.Binned, len(binned))
	for i, each := range binned {
		rows[i] = admin.Binned(each)
	}
	return r.render(admin.Bin(paged(r, rows)))
}
