package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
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
		words, status := searchWords(r.Form.Get("q")), r.Form.Get("status")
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
			if hasStatus && (len(words) == 0 || containsAll(a.foldedNames(draft.State.Drafts, it), words)) {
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

func (a *App) foldedNames(drafts model.Snapshot, it model.Item) string {
	return a.names.Get(model.Revision{ID: drafts[it.ID].ID, Item: it}, func() string { return model.Fold(namesOf(it)) })
}

// namesOf is all that a list shows of an item, to filter by.
func namesOf(it model.Item) string {
	names := []string{it.Handle()}
	for _, lang := range model.Languages() {
		names = append(names, it.Title(lang).Error(), it.PagePath(lang))
	}
	return strings.Join(names, " ")
}

// createItem starts a service or a page from its title, which is taken to be in the user's language.
func (a *App) createItem(kind model.Kind) handler {
	return func(r *request) error {
		state, err := a.Store.State(r.Context())
		if err != nil {
			return err
		}
		title, field := strings.TrimSpace(r.PostForm.Get("title")), "title"
		if title == "" {
			return model.Say("Type a name first.")
		}
		if kind == model.KindService {
			field = "name"
		}
		it := model.NewItem(model.NewItemID(kind))
		it.Values["id"] = state.Drafts.FreeHandle(kind, title)
		it.Values[model.Path(field, string(r.User.Language))] = title
		if err := a.Store.Apply(r.Context(), r.actor(), model.Created, model.Batch{Edits: []model.Edit{{Item: it}}}); err != nil {
			return err
		}
		return r.redirect(admin.ItemURL(it.ID))
	}
}

func (a *App) moveItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	var order []model.ItemID
	for _, it := range state.Drafts.Items(id.Kind()) {
		if !it.ID.Fixed() {
			order = append(order, it.ID)
		}
	}
	if !slices.Contains(order, id) || id.Kind() == model.KindImage {
		return db.ErrNotFound
	}
	direction := r.PostForm.Get("direction")
	_, err = a.Store.Update(r.Context(), r.actor(), model.KindNavigation.ID(), func(navigation model.Item) (model.Item, error) {
		navigation.SetOrder(id.Kind(), moved(order, id, direction))
		return navigation, nil
	})
	if err != nil {
		return err
	}
	return r.redirect(admin.ListURL(id.Kind()) + "?page=" + strconv.Itoa(max(r.number("page"), 1)) + "#" + string(id))
}

// moved swaps an element with the one above or below it, if there is one.
func moved[T comparable](list []T, element T, direction string) []T {
	from := slices.Index(list, element)
	if to := from + map[string]int{"up": -1, "down": 1}[direction]; from >= 0 && to >= 0 && to < len(list) {
		list[from], list[to] = list[to], list[from]
	}
	return list
}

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
