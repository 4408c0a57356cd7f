package web

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showRollback(r *request) error {
	if r.number("number") == 0 {
		return notFound(r)
	}
	target, old, targetErr := a.releaseContent(r, r.number("number"))
	draft, draftErr := a.Publisher.Draft(r.Context())
	if err := errors.Join(targetErr, draftErr); err != nil {
		return err
	}
	back := publish.RollbackSnapshot(draft.State.Live, old, r.actor())
	problems := draft.LiveLedger.Check(model.NewSite(back), a.Store.Now())
	for _, id := range model.Differing(draft.State.Live, back) {
		if embargo, holds := draft.State.Embargoes[id]; holds && back.Shows(id) && !draft.State.Live.Shows(id) {
			until := draft.State.SayEmbargo(id, embargo)
			return model.Say("%v This release has it, so nobody can roll back to it before then.", until)
		}
	}
	return r.render(admin.Rollback(target, diffs(draft.State.Live, back), problems))
}

// rollBack undoes only what its form showed. A script's form shows nothing, and is not checked.
func (a *App) rollBack(r *request) error {
	if key := a.jobs.justStarted(r.click()); key != "" {
		return r.redirect(jobURL(key))
	}
	if r.number("number") == 0 {
		return notFound(r)
	}
	target, old, targetErr := a.releaseContent(r, r.number("number"))
	state, stateErr := a.Store.State(r.Context())
	if err := errors.Join(targetErr, stateErr); err != nil {
		return err
	}
	shown, actor := r.PostForm.Get(admin.ShownField), r.actor()
	asShown := func(state *model.State) error {
		if shown == "" {
			return nil
		}
		back := publish.RollbackSnapshot(state.Live, old, actor)
		if shown != admin.Fingerprint(diffs(state.Live, back)) {
			return model.Say("The live site has changed since you looked, so nothing was rolled back. Look again at what the rollback would do.")
		}
		return nil
	}
	if err := asShown(state); err != nil {
		return err
	}
	work := func(ctx context.Context, request publish.Request) (publish.Result, error) {
		return a.Publisher.Rollback(ctx, target.Number, request)
	}
	return a.startJob(r, publish.Request{Expect: asShown}, work)
}
