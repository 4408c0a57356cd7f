package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/web/assistant"
)

// mergeAnswer is what a partial content file changed, or would.
type mergeAnswer struct {
	DryRun bool `json:"dryRun"`
	// Exported is the bookmark of the drafts that a dry run saw. In the file, it protects what is edited after that.
	Exported string              `json:"exported,omitempty"`
	Changes  []mergedItem        `json:"changes"`
	Problems []assistant.Problem `json:"problems"`
	// LeftAlone holds the keys of the items in which newer work won over the file.
	LeftAlone []string `json:"leftAlone"`
	Notes     []string `json:"notes"`
}

type mergedItem struct {
	Key    string   `json:"key"`
	Action string   `json:"action"`
	Fields []string `json:"fields"`
}

// dryRun refuses a misspelt parameter, which would otherwise write.
func (r *request) dryRun() (bool, error) {
	query := r.URL.Query()
	if r.URL.RawQuery == "" {
		return false, nil
	}
	dryRun, err := strconv.ParseBool(query.Get("dryRun"))
	if err != nil || len(query) > 1 || len(query["dryRun"]) > 1 {
		return false, model.Say("Nothing was changed. The only parameter is dryRun, which takes true or false.")
	}
	return dryRun, nil
}

func (a *App) mergeDrafts(r *request) error {
	dryRun, err := r.dryRun()
	if err != nil {
		return err
	}
	file, err := transfer.OpenContent(r.Body)
	if is[*http.MaxBytesError](err) {
		return uploadTooLarge(assistant.MaxMessageBytes)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	a.processing.Lock()
	defer a.processing.Unlock()
	actor, err := r.tokenActor(r.Context())
	if err != nil {
		return err
	}
	draft, draftErr := a.Publisher.Draft(r.Context())
	origin, originErr := a.Store.DraftsAt(r.Context(), file.Bookmark)
	if err := errors.Join(draftErr, originErr); err != nil {
		return err
	}
	state := draft.State
	plan, err := file.Plan(transfer.Merge{Drafts: state.Drafts, Origin: origin, Bin: state.Bin, Partial: true, Actor: actor})
	if err != nil {
		return err
	}
	if len(plan.Skipped) > 0 {
		return actor.MayChange(plan.Skipped[0].Kind())
	}
	answer := describeMerge(state, plan)
	answer.DryRun, answer.Problems = dryRun, assistant.Describe(draft.ProblemsAfter(plan.Batch.Edits), nil)
	if dryRun {
		answer.Exported, err = a.Store.Bookmark(r.Context(), state)
	} else {
		err = a.applyMerge(r, actor, state, plan.Batch, &answer)
	}
	if is[db.MovedOn](err) {
		return r.json(http.StatusConflict, failure{err.Error()})
	} else if err != nil {
		return err
	}
	return r.json(http.StatusOK, answer)
}

func (a *App) applyMerge(r *request, actor model.Actor, before *model.State, batch model.Batch, answer *mergeAnswer) error {
	if _, err := a.Store.Import(r.Context(), actor, "drafts.json", batch); err != nil {
		return err
	}
	after, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	for _, edit := range batch.Edits {
		answer.Notes = append(answer.Notes, assistant.Consequences(before, after, edit.Item.ID)...)
	}
	return nil
}

func describeMerge(state *model.State, plan transfer.MergePlan) mergeAnswer {
	answer := mergeAnswer{Changes: []mergedItem{}, LeftAlone: []string{}, Notes: []string{}}
	for _, edit := range plan.Batch.Edits {
		change := mergedItem{Key: edit.Item.Key(), Action: "change", Fields: assistant.ChangedFields(state.Drafts.Item(edit.Item.ID), edit.Item)}
		if _, exists := state.Drafts[edit.Item.ID]; !exists && !edit.Item.ID.Fixed() {
			change.Action = "add"
		}
		answer.Changes = append(answer.Changes, change)
	}
	for _, newer := range plan.Newer {
		answer.LeftAlone = append(answer.LeftAlone, newer.Overwritten.Item.Key())
	}
	for _, note := range plan.Notes {
		answer.Notes = append(answer.Notes, note.Error())
	}
	return answer
}
