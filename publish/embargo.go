package publish

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// refuseEmbargoed is the gate that every publish, schedule and rollback passes before anything is uploaded.
// It goes by the revision that would go out and by the draft: an embargo may have been set or put off since.
func (t *turn) refuseEmbargoed(plan plan) error {
	err := t.embargoedAt(t.now, plan)
	if err != nil || t.doubt.IsZero() {
		return err
	}
	// A clock that may be fast ends no embargo.
	if err := t.embargoedAt(t.live.PublishedAt, plan); err != nil {
		return doubtfulClock{model.Say("Nothing was published, because it would end an embargo by a doubtful date. %v", t.doubt)}
	}
	return nil
}

func (t *turn) embargoedAt(now time.Time, plan plan) error {
	embargoes := t.state.EmbargoesAt(now)
	for _, change := range plan.changes {
		id := change.Item
		// Neither taking an item off the site, nor going back to its older text, tells anything new.
		goesBack := plan.action == model.RolledBack && change.To < change.From && t.state.Live.Shows(id)
		if !plan.snapshot.Shows(id) || goesBack {
			continue
		}
		embargo, embargoed := embargoes[id]
		// A hidden draft is not among them, but its embargo still covers an earlier save that shows.
		for _, it := range []model.Item{t.state.Drafts.Item(id), plan.snapshot.Item(id)} {
			if !embargoed {
				embargo, embargoed = it.EmbargoAt(now)
			}
		}
		if embargoed {
			said := t.state.SayEmbargo(id, embargo)
			return model.Say("%v Nothing of it can go out before then, so nothing was done.", said)
		}
	}
	return nil
}
