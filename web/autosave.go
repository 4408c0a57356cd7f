package web

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// autosaveAnswer is what an open form hears of a save, or when it asks after its item.
type autosaveAnswer struct {
	Error string `json:"error,omitempty"`
	// Kept is where to decide on text that was not saved, and Conflicts the fields that it is from.
	Kept      string   `json:"kept,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
	// Seen is the last revision that the form held all of. It is Behind if the draft is another.
	Seen   model.RevisionID `json:"seen,omitempty"`
	Behind bool             `json:"behind,omitempty"`
	// Regions are the parts of the screen that may have changed, by name.
	Regions map[string]string `json:"regions,omitempty"`
}

func (a *App) answerAutosave(r *request, saved model.Revision, answer autosaveAnswer) error {
	if slot, isRow := saved.Item.Slot(r.PostForm.Get(admin.RowField)); isRow {
		return r.sendRegions(answer, admin.TranslationRow{Revision: saved, Slot: slot}.Regions())
	}
	screen, err := a.editorScreen(r, saved, seenIn(r.PostForm, saved))
	if err != nil {
		return err
	}
	answer.Seen, answer.Behind = screen.Seen, screen.Behind()
	return r.sendRegions(answer, screen.Regions())
}

func (r *request) sendRegions(answer autosaveAnswer, regions map[string]templ.Component) error {
	ctx, err := r.viewContext()
	if err != nil {
		return err
	}
	answer.Regions = map[string]string{}
	for name, region := range regions {
		var html strings.Builder
		if err := region.Render(ctx, &html); err != nil {
			return err
		}
		answer.Regions[name] = html.String()
	}
	return r.json(r.status, answer)
}
