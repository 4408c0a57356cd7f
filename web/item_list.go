package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

// showList shows a kind's items. The kinds in the library share one list.
func (a *App) showList(kind model.Kind) handler {
	return func(r *request) error {
		draft, err := a.Publisher.Draft(r.Context())
		if err != nil {
			return err
		}
		screen := a.listScreen(r, draft, kind)
		if kind.InLibrary() {
			uses := draft.Uses()
			for i, row := range screen.Rows {
				screen.Rows[i].Uses = len(uses[row.Item.ID])
			}
			return r.render(admin.Library(screen))
		}
		if kind == model.KindService {
			screen.Retired = retired(draft.LiveLedger.Retired())
		}
		return r.render(admin.List(screen))
	}
}

func (a *App) listScreen(r *request, draft *publish.Draft, kind model.Kind) admin.ListScreen {
	state, problems := draft.State, map[model.ItemID]int{}
	for _, problem := range draft.Problems().Blocking() {
		problems[problem.Item.ID]++
	}
	words, status, order := search.Parse(r.Form.Get("q")), r.Form.Get("status"), search.Order(r.Form.Get("sort"))
	filter := search.Filter{
		Tag:    r.Form.Get("tag"),
		Author: model.ItemID(r.Form.Get("author")),
		From:   r.Form.Get("from"),
		To:     r.Form.Get("to"),
	}
	screen := admin.ListScreen{Kind: kind, Counts: map[model.Readiness]int{}}
	onlyKind := model.Kind(r.Form.Get("kind"))
	screen.Filtered = len(words) > 0 || status != "" || order != "" || filter != search.Filter{} || onlyKind != ""

	items := state.Drafts.Items(kind)
	if kind.InLibrary() {
		items = state.Drafts.ItemsOf(model.KindsWhere(func(each model.Kind) bool {
			return each.InLibrary() && (onlyKind == "" || onlyKind == each)
		})...)
	}
	if !kind.Arranged() {
		search.Sort(items, search.Newest, state, r.User.Language)
	}
	search.Sort(items, order, state, r.User.Language)
	screen.Tags = model.TagsOf(items)
	for i, it := range items {
		var readiness model.Readiness
		if state.Pending(it.ID) {
			readiness = state.Readiness(it.ID)
			screen.Counts[readiness]++
		}
		hasStatus := status == "" || status == string(state.Status(it.ID)) || status == string(readiness) ||
			status == "problems" && problems[it.ID] > 0
		if hasStatus && filter.Keeps(it) && a.index.InNames(state.Drafts, it, words) {
			screen.Rows = append(screen.Rows, admin.ListRow{
				Item:     it,
				Problems: problems[it.ID],
				First:    i == 0 || items[i-1].ID.Fixed(),
				Last:     i == len(items)-1,
			})
		}
	}
	screen.Rows, screen.Pager = pageOf(r, screen.Rows)
	return screen
}
