package web

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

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
