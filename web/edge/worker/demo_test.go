package worker_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// demo is the demo content as the real renderer makes it.
type demo struct {
	metered, deprecated, inbox bool
}

func (d demo) Publish(t testing.TB, b bucket.Bucket) (*release.Manifest, release.Hash) {
	t.Helper()
	plan, err := transfer.PlanContent(transfer.Demo(), model.Snapshot{}, false)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, now := model.Snapshot{}, time.Now()
	for _, edit := range plan.Batch.Edits {
		snapshot.Put(model.Revision{Item: edit.Item})
	}
	settings := snapshot.Item(model.KindSettings.ID()).Clone()
	settings.Values["metering.enforced"] = strconv.FormatBool(d.metered)
	settings.Values["enquiries.enabled"], settings.Values["countReaders"] = strconv.FormatBool(d.inbox), strconv.FormatBool(d.inbox)
	snapshot.Put(model.Revision{Item: settings})

	// Only a version that has been published can be deprecated.
	input := render.Input{Snapshot: snapshot, BaseURL: "https://example.com", Now: now, InboxKey: testKey(t).Public()}
	input.Live = render.New(input).Ledger()
	if d.deprecated {
		versions := model.Versions{Current: model.V2, Enabled: map[string]time.Time{model.V1: model.FirstSunset(now), model.V2: {}}}
		snapshot.Put(model.Revision{Item: versions.Item()})
	}
	output := render.New(input).Release(now, func(release.Hash) bool { return true }, &render.Outlines{})

	manifest, id := output.Manifest.Encode()
	objects := map[string][]byte{
		release.ManifestKey(id): manifest,
		release.PointerKey:      release.Pointer{Format: release.Format, Site: "test", Sequence: 1, Release: id}.Encode(),
	}
	for hash, body := range output.Blobs {
		if body == nil {
			body = plan.Batch.Files[string(hash)]
		}
		objects[release.BlobKey(hash)] = body
	}
	for key, body := range objects {
		err = errors.Join(err, b.Put(t.Context(), key, body, bucket.Meta{}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return output.Manifest, id
}
