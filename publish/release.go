package publish

import (
	"context"
	"sync"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

func (p *Publisher) release(ctx context.Context, t *turn, plan plan) (Result, error) {
	if t.stranger != nil {
		if !plan.TakeOver {
			return Result{}, t.stranger
		}
		if err := p.takeOver(ctx, t, &plan); err != nil {
			return Result{}, err
		}
	}
	renderer, output, problems := p.build(ctx, t, plan)
	result := Result{
		Release:    t.live,
		Changes:    plan.changes,
		Warnings:   problems.Warnings(),
		Difference: release.Diff(t.manifest, output.Manifest),
	}
	blocking := problems.Blocking()
	if plan.action == model.RolledBack && len(blocking) > 0 {
		// Old content cannot be edited, so nothing but a promise to API clients may keep it from coming back.
		result.Notes = append(result.Notes, model.Say("That content has a problem today, which the next publish will ask you to fix: %v", blocking[0].Fix))
		blocking = t.ledger.Check(renderer.Site(), t.now).Blocking()
	}
	if len(blocking) > 0 && !plan.unchecked {
		return result, Blocked{blocking}
	}
	if !t.doubt.IsZero() {
		if !t.ledger.KeepsNotices(renderer.Ledger()) {
			return result, doubtfulClock{model.Say("Nothing was published, because it would announce or carry out a sunset by a doubtful date. %v", t.doubt)}
		}
		result.Notes = append(result.Notes, t.doubt)
	}
	result.Unchanged = t.serving() && result.Difference.Empty() && len(plan.damaged) == 0
	if plan.DryRun {
		return result, nil
	}
	var storing sync.WaitGroup
	defer storing.Wait()
	storing.Go(func() { p.storeMemory(ctx, output) })
	if result.Unchanged {
		if err := p.store.Absorb(ctx, plan.changes, p.effects(t, plan)); err != nil {
			return result, err
		}
		return p.catchUp(ctx, t, result, plan.Progress), nil
	}
	output.Redate(t.now)
	result.Uploaded = len(output.Bodies)
	var err error
	result.Release, err = p.push(ctx, t, plan, renderer, output)
	if err != nil {
		return result, err
	}
	return p.deliver(ctx, t, output.Manifest, result, plan.Progress), nil
}
