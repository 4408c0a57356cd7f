package publish

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// plan is a snapshot on its way to becoming a release.
type plan struct {
	Request
	action   model.Action
	snapshot model.Snapshot
	changes  []model.Change
	// hold lists the items that a rollback undoes.
	hold []model.ItemID
	// picked lists the items that a person publishes although they were not ready.
	picked []model.ItemID
	// restores is the number of the release that a rollback goes back to.
	restores int
	// unchecked is for content that is live already: no new rule may keep a sunset or a repair from happening.
	unchecked bool
	// damaged blobs are uploaded even though the live manifest has them.
	damaged map[release.Hash]error
}

func (p *Publisher) effects(t *turn, plan plan) db.Effects {
	effects := db.Effects{
		Actor: plan.Actor, Action: plan.action, Hold: plan.hold, Picked: plan.picked,
		Schedule: plan.schedule, Restores: plan.restores, Job: plan.Job,
		Options: map[db.Option]string{}, Unsent: t.delivers(),
	}
	// Only a person's own publish changes the hosting, or starts the clock again after a restore.
	if !plan.unchecked && plan.schedule == 0 {
		effects.Options = p.toRemember(t.Hosting)
		effects.Options[db.ClockPaused] = ""
	}
	// A publish on a doubtful clock must not make that clock believed.
	if t.doubt.IsZero() {
		effects.Options[db.ClockExpected] = p.expecting(t.now)
	} else if !t.expected.Until.IsZero() {
		effects.Options[db.ClockExpected] = t.expected.String()
	}
	return effects
}
