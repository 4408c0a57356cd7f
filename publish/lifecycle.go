package publish

import (
	"context"
	"maps"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

// Lifecycle is what the API has promised, beside what the draft would promise.
type Lifecycle struct {
	Versions []VersionState
	Retired  []ledger.Service
	// Problems keep the draft of the versions from being published.
	Problems model.Problems
	Warnings model.Problems
}

// VersionState is one API version as it is live and as the next publish would leave it.
// A version that is off has no status.
type VersionState struct {
	Name       string
	Live, Next release.VersionPromise
}

// DescribeVersion puts a version's state into words.
func DescribeVersion(v release.VersionPromise) model.Message {
	switch sunset := v.SunsetAt.Format(time.DateOnly); v.Status {
	case release.Current:
		return model.Say("current")
	case release.Supported:
		return model.Say("supported")
	case release.Deprecated:
		return model.Say("deprecated, sunset %s", sunset)
	case release.Withdrawn:
		return model.Say("withdrawn on %s", sunset)
	}
	return model.Say("off")
}

// ReadLifecycle needs no bucket.
func ReadLifecycle(ctx context.Context, store *db.Store) (Lifecycle, error) {
	state, err := store.State(ctx)
	if err != nil {
		return Lifecycle{}, err
	}
	live, err := liveLedger(ctx, store)
	if err != nil {
		return Lifecycle{}, err
	}
	wanted := state.Drafts.Item(model.KindVersions.ID())
	next := live.NextVersions(model.ReadVersions(wanted), store.Now())
	lifecycle := Lifecycle{
		Retired:  live.Retired(),
		Problems: live.CheckVersions(wanted, store.Now()),
		Warnings: live.SunsetWarnings(wanted, store.Now()),
	}
	for _, name := range model.APIVersions() {
		lifecycle.Versions = append(lifecycle.Versions, VersionState{name, live.Versions[name], next[name]})
	}
	return lifecycle, nil
}

func liveLedger(ctx context.Context, store *db.Store) (ledger.Ledger, error) {
	live, err := store.LiveRelease(ctx)
	if err != nil {
		return ledger.Ledger{}, err
	}
	return readLedger(ctx, store, live)
}

// ChangeVersions edits the draft of the API versions. It refuses a sunset that could not be
// published today, since waiting only makes it worse.
func ChangeVersions(ctx context.Context, store *db.Store, actor model.Actor, change func(*model.Versions) error) error {
	live, err := liveLedger(ctx, store)
	if err != nil {
		return err
	}
	_, err = store.Update(ctx, actor, model.KindVersions.ID(), func(it model.Item) (model.Item, error) {
		versions := model.ReadVersions(it)
		before := maps.Clone(versions.Enabled)
		if err := change(&versions); err != nil {
			return it, err
		}
		changed := versions.Item()
		problems := live.CheckVersions(changed, store.Now())
		for name, sunset := range versions.Enabled {
			if wrong := problems.At(model.SunsetPath(name)); len(wrong) > 0 && !sunset.Equal(before[name]) {
				return it, wrong[0].Fix
			}
		}
		return changed, nil
	})
	return err
}
