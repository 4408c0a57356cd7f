package publish

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

// takeOver makes the promises in a stranger's live manifest this database's own: its API
// versions, its notices, and its service ids, which are retired if this site lacks them.
func (p *Publisher) takeOver(ctx context.Context, t *turn, plan *plan) error {
	plan.action = model.TookOver
	if t.manifest == nil { // Nothing is being served, so nothing is promised.
		return nil
	}
	documents := map[string]model.Service{}
	for id := range t.manifest.Promises.Services {
		route, _ := t.manifest.Route(api.AliasPath + api.ServiceFile(id))
		body, err := readVerified(ctx, t.bucket, release.BlobKey(route.Blob), route.Blob)
		if err == nil {
			documents[id], err = api.ParseService(body)
		}
		if err != nil && !errors.Is(err, errDamaged) {
			return err
		}
	}
	var versions model.Versions
	t.ledger, versions = t.ledger.Adopt(t.manifest.Promises, documents)

	id := model.KindVersions.ID()
	adopted := model.Revision{Item: versions.Item()}
	if adopted.Item.Digest() == plan.snapshot[id].Digest {
		return nil
	}
	if !plan.DryRun {
		var err error
		adopt := func(model.Item) (model.Item, error) { return adopted.Item, nil }
		adopted, err = p.store.Update(ctx, plan.Actor, id, adopt)
		if err != nil {
			return err
		}
	}
	plan.snapshot = maps.Clone(plan.snapshot)
	plan.snapshot.Put(adopted)
	if adopted.Item.Digest() == "" {
		delete(plan.snapshot, id)
	}
	plan.changes = slices.DeleteFunc(plan.changes, func(c model.Change) bool { return c.Item == id })
	return nil
}
