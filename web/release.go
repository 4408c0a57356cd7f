package web

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showReleases(r *request) error {
	offset, limit := r.window()
	releases, err := a.Store.Releases(r.Context(), offset, limit)
	if err != nil {
		return err
	}
	return r.render(admin.Releases(paged(r, releases)))
}

// releaseContent returns a release with its snapshot. Number zero is the empty site before the first.
func (a *App) releaseContent(r *request, number int) (model.Release, model.Snapshot, error) {
	if number == 0 {
		return model.Release{}, model.Snapshot{}, nil
	}
	release, err := a.Store.Release(r.Context(), number)
	if err != nil {
		return release, nil, err
	}
	snapshot, err := a.Store.ReleaseSnapshot(r.Context(), release)
	return release, snapshot, err
}

func diffs(before, after model.Snapshot) []admin.ItemDiff {
	var all []admin.ItemDiff
	for _, id := range model.Differing(before, after) {
		all = append(all, admin.NewItemDiff(before, after, id))
	}
	return all
}

func (a *App) showRelease(r *request) error {
	release, err := a.Store.Release(r.Context(), r.number("number"))
	if err != nil {
		return err
	}
	return a.showComparison(r, release.Follows, release.Number)
}

func (a *App) compareReleases(r *request) error {
	return a.showComparison(r, r.number("from"), r.number("to"))
}

func (a *App) showComparison(r *request, fromNumber, toNumber int) error {
	if toNumber == 0 {
		return notFound(r)
	}
	from, before, fromErr := a.releaseContent(r, fromNumber)
	to, after, toErr := a.releaseContent(r, toNumber)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	return r.render(admin.ReleaseComparison(from, to, diffs(before, after)))
}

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
			return model.Say("%v This release has it, so nobody can roll back to it before then.", draft.State.SayEmbargo(id, embargo))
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
		if shown != "" && shown != admin.Fingerprint(diffs(state.Live, publish.RollbackSnapshot(state.Live, old, actor))) {
			return model.Say("The live site has changed since you looked, so nothing was rolled back. Look again at what the rollback would do.")
		}
		return nil
	}
	if err := asShown(state); err != nil {
		return err
	}
	return a.startJob(r, publish.Request{Expect: asShown}, func(ctx context.Context, request publish.Request) (publish.Result, error) {
		return a.Publisher.Rollback(ctx, target.Number, request)
	})
}

// retryDelivery waits only briefly, since someone is watching and can press again.
func (a *App) retryDelivery(r *request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 20*time.Second)
	defer cancel()
	if err := a.Publisher.Redeliver(ctx); err != nil {
		return publish.Explain(err)
	}
	return r.redirect("/releases")
}
